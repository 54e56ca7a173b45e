#include "constant_speed_reference.h"

#include "volery/engine/compiled_scenario.h"
#include "volery/scenario/parameters.h"

#include <algorithm>
#include <numbers>

namespace volery::test {
namespace {

constexpr double referenceRounding = 3e-7;
constexpr double toRadians = std::numbers::pi / 180;

Inexact operator+(const Inexact& a, const Inexact& b)
{
    const Vec3 sum = a.value + b.value;
    return {sum, a.error + b.error + referenceRounding * length(sum)};
}

Inexact operator*(const Inexact& a, double factor)
{
    return {a.value * factor, (a.error + referenceRounding * length(a.value)) * std::abs(factor)};
}

Inexact term(const Vec3& value)
{
    return {value, referenceRounding * length(value)};
}

Inexact unitOf(const Inexact& a)
{
    return {unit(a.value),
            a.error == 0 ? 0 : referenceRounding + a.error / (length(a.value) + 1e-30)};
}

/// One agent's choice of heading.
class Decision {
public:
    Decision(const State& state, const std::vector<Agent>& agents, const Agent& self)
        : state_(state)
        , scenario_(*state.scenario)
        , self_(self)
    {
        for (const Agent& other : agents) {
            const Vec3 offset = scenario_.world.offset(self.position, other.position);
            if (other.id != self.id)
                others_.push_back({length(offset), unit(offset), other.heading});
        }
    }

    Inexact vicsek() { return result(orHeading(unitOf(alignedWithin(value("radius"))) + push())); }

    Inexact leadership()
    {
        const double radius = value("interaction_radius");
        Inexact social = alignedWithin(radius);
        for (const Other& other : others_) {
            if (isWithin(other, radius))
                social = social + term(other.towards);
        }
        const double angle = value("preferred_direction") * toRadians;
        const Inexact preferred = term({std::cos(angle), std::sin(angle), 0});
        return turnTo(repulsion().value_or(unitOf(social))
                      + preferred * value("preference_weight"));
    }

    Inexact collectiveMemory(const Inexact& toSite)
    {
        const double inner = value("orientation_radius");
        const double outer = value("attraction_radius");
        const double view = value("field_of_view");
        std::optional<Inexact> orientation;
        Inexact attraction;
        for (const Other& other : others_) {
            if (isWithin(other, inner) && isSeen(other, view))
                orientation = orientation.value_or(term(self_.heading)) + term(other.heading);
            else if (isWithin(other, outer) && isSeen(other, view))
                attraction = attraction + term(other.towards);
        }
        const Inexact social = unitOf(orientation.value_or(Inexact{})) + unitOf(attraction);
        return turnTo(repulsion().value_or(orHeading(social))
                      + unitOf(toSite) * value("memory_weight"));
    }

private:
    struct Other {
        double distance = 0;
        Vec3 towards;
        Vec3 heading;
    };

    double value(const std::string& key) const { return parameterOf(scenario_, self_.group, key); }

    /// Whole numbers are exactly a radius apart in floats too, and then are not neighbours.
    bool isWithin(const Other& other, double radius)
    {
        const double gap = std::abs(other.distance - radius);
        jumps_ |= gap > 0 && gap < 1e-6 * radius;
        return other.distance < radius;
    }

    bool isSeen(const Other& other, double view)
    {
        if (view == 360 || other.distance == 0)
            return true;
        const double margin = dot(self_.heading, other.towards) - std::cos(view / 2 * toRadians);
        jumps_ |= std::abs(margin) < 2e-6;
        return margin >= 0;
    }

    Inexact alignedWithin(double radius)
    {
        Inexact sum = term(self_.heading);
        for (const Other& other : others_) {
            if (isWithin(other, radius))
                sum = sum + term(other.heading);
        }
        return sum;
    }

    std::optional<Inexact> repulsion()
    {
        const double radius = value("repulsion_radius");
        std::optional<Inexact> away;
        for (const Other& other : others_) {
            if (isWithin(other, radius))
                away = away.value_or(Inexact{}) + term(-other.towards);
        }
        return away ? std::optional(unitOf(*away)) : std::nullopt;
    }

    Inexact push()
    {
        const Vec3 walls = state_.compiled->terrain->push(rounded(self_.position - state_.origin),
                                                          value("wall_range"));
        Inexact total = term(walls) * value("wall_weight");
        for (const Marker& marker : scenario_.markers) {
            if (marker.group.value_or(self_.group) == self_.group)
                total = total + pushOf(marker) * marker.strength;
        }
        return total;
    }

    Inexact pushOf(const Marker& marker)
    {
        const Vec3 offset = scenario_.world.offset(self_.position, marker.position);
        const double distance = length(offset);
        if (marker.kind == MarkerKind::Attractor)
            return term(offset);
        const Inexact away{-unit(offset), 10 * referenceRounding};
        if (marker.kind == MarkerKind::Obstacle)
            return away * std::min(1.0, std::pow(marker.radius / (distance - marker.radius), 2));
        const bool alarmed = isWithin({.distance = distance}, marker.radius);
        return away * (alarmed ? std::min(10.0, marker.radius / distance) : 0);
    }

    Inexact orHeading(const Inexact& wish) const
    {
        const Inexact way = unitOf(wish);
        return wish.value == Vec3{} ? Inexact{self_.heading, way.error + referenceRounding} : way;
    }

    Inexact turnTo(const Inexact& wish)
    {
        const Inexact desired = orHeading(wish + push());
        const Vec3& heading = self_.heading;
        const double limit = value("max_turn_rate") * scenario_.dt * toRadians;
        const double sine = length(cross(heading, desired.value));
        if (std::atan2(sine, dot(heading, desired.value)) <= limit)
            return result(desired);
        const Vec3 side = unit(cross(cross(heading, desired.value), heading));
        return result({heading * std::cos(limit) + side * std::sin(limit),
                       (desired.error + referenceRounding) / (sine + 1e-30)});
    }

    Inexact result(const Inexact& heading) const
    {
        if (value("speed") == 0)
            return {self_.heading, 0};
        return {heading.value, jumps_ ? 1 : heading.error + referenceRounding};
    }

    const State& state_;
    const Scenario& scenario_;
    const Agent& self_;
    std::vector<Other> others_;
    bool jumps_ = false;
};

} // namespace

double parameterOf(const Scenario& scenario, int group, const std::string& key)
{
    const auto& parameters = behaviourOf(scenario, catalogue().schemas()).parameters;
    return parameterValue(scenario, &scenario.groups[group], scenario.behaviour,
                          *std::ranges::find(parameters, key, &ParameterSchema::key));
}

std::vector<Inexact> ConstantSpeedReference::nextHeadings(const State& state)
{
    const Scenario& scenario = *state.scenario;
    const std::vector<Agent> agents = agentsOf(state);
    std::vector<Inexact> headings;
    for (const Agent& agent : agents) {
        Decision decision(state, agents, agent);
        if (scenario.behaviour == "vicsek") {
            headings.push_back(decision.vicsek());
        } else if (scenario.behaviour == "leadership") {
            headings.push_back(decision.leadership());
        } else {
            Inexact& site = sites_.try_emplace(agent.id, agent.position).first->second;
            const Vec3 toSite = scenario.world.offset(agent.position, site.value);
            headings.push_back(decision.collectiveMemory({toSite, site.error}));
            const double time = parameterOf(scenario, agent.group, "memory_time");
            site = {agent.position + toSite * std::exp(-scenario.dt / time),
                    site.error + referenceRounding * length(agent.position)};
        }
    }
    return headings;
}

} // namespace volery::test
