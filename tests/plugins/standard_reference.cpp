#include "standard_reference.h"

#include "volery/scenario/parameters.h"

#include <algorithm>
#include <numbers>

namespace volery::test {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

struct Term {
    Vec3 vector;
    double weight = 0;
};

class Reference {
public:
    Reference(const Scenario& scenario, const Agent& self)
        : scenario_(scenario)
        , world_(scenario.world)
        , self_(self)
    {
    }

    ExpectedMove step(const std::vector<Agent>& agents)
    {
        flockWith(agents);
        for (const Marker& marker : scenario_.markers) {
            if (!marker.group || *marker.group == self_.group)
                heed(marker);
        }
        if (world_.edges == Edges::Reflect)
            avoidEdges();
        if (scenario_.behaviour == "directed")
            easePush();
        const Vec3 withFlock = self_.velocity + arbitrate() * scenario_.dt;
        limit(scenario_.behaviour == "directed" ? blendWithGoal(withFlock) : withFlock);
        travel();
        return move_;
    }

private:
    double operator[](const std::string& key) const
    {
        const BehaviourSchema& schema = behaviourOf(scenario_, catalogue().schemas());
        return parameterValue(scenario_, &scenario_.groups[self_.group], schema.name,
                              *std::ranges::find(schema.parameters, key, &ParameterSchema::key));
    }

    /// Whether a < b. Equal values are left decidable if floats would find them equal too.
    bool isBelow(double a, double b, double scale)
    {
        const bool exact = a == b && a * 4 == std::round(a * 4) && a < 512;
        move_.undecidable |= !exact && std::abs(a - b) < 2e-6 * scale;
        return a < b;
    }

    Vec3 offsetTo(const Vec3& point, double reach)
    {
        Vec3 offset = point - self_.position;
        for (int axis = 0; world_.edges == Edges::Wrap && axis < world_.dimensions(); ++axis)
            offset[axis] -= world_.size[axis] * std::round(offset[axis] / world_.size[axis]);
        for (int axis = 0; world_.edges == Edges::Wrap && axis < world_.dimensions(); ++axis) {
            const bool halfWayRound = std::abs(offset[axis]) > world_.size[axis] * (0.5 - 1e-6);
            move_.undecidable |= halfWayRound && length(offset) < reach;
        }
        return offset;
    }

    void add(Term& term, const Vec3& vector, double weight, double magnitude)
    {
        term.vector += vector;
        term.weight += length(vector) > 0 ? weight : 0;
        magnitude_ += magnitude;
        cancelled_ |= length(vector) < 1e-5 * magnitude;
    }

    void flockWith(const std::vector<Agent>& agents)
    {
        const Reference& p = *this;
        const double sight = p["neighbour_radius"];
        const double room = p["separation_radius"];
        const double view = p["field_of_view"];
        const double power = p["separation_falloff"];
        Vec3 away;
        Vec3 gaps;
        Vec3 offsets;
        Vec3 sizes; // of the terms in those three sums
        double seen = 0;
        for (const Agent& other : agents) {
            if (other.id == self_.id)
                continue;
            const Vec3 r = offsetTo(other.position, std::max(sight, room));
            const double d = length(r);
            if (isBelow(d, room, room) && d > 0) {
                move_.undecidable |= d < 1e-4 * room; // softened
                away -= unit(r) * std::pow(room / d, power);
                sizes[0] += std::pow(room / d, power);
            }
            if (!isBelow(d, sight, sight))
                continue;
            const double behind
                = dot(self_.heading, unit(r)) - std::cos(view / 2 * radiansPerDegree);
            move_.undecidable |= view < 360 && d > 0 && std::abs(behind) < 2e-6;
            if (view < 360 && d > 0 && behind < 0)
                continue;
            ++seen;
            gaps += other.velocity - self_.velocity;
            offsets += r;
            sizes += Vec3{0, length(other.velocity - self_.velocity), d};
        }
        seen = std::max(seen, 1.0);
        add(separation_, away * p["separation"], p["separation"], sizes[0] * p["separation"]);
        add(alignment_, gaps * p["alignment"] / seen, p["alignment"],
            sizes[1] * p["alignment"] / seen);
        add(cohesion_, offsets * p["cohesion"] / seen, p["cohesion"],
            sizes[2] * p["cohesion"] / seen);
    }

    void heed(const Marker& marker)
    {
        const Vec3 r = offsetTo(widened(rounded(marker.position)), 1e30);
        const double d = length(r);
        if (marker.kind == MarkerKind::Goal && (!toGoal_ || isBelow(d, length(*toGoal_), d)))
            toGoal_ = r;
        const auto push = [&](Term& term, const Vec3& vector) {
            add(term, vector * marker.strength, marker.strength, length(vector) * marker.strength);
        };
        if (marker.kind == MarkerKind::Attractor) {
            push(attractors_, r);
        } else if (marker.kind == MarkerKind::Predator && isBelow(d, marker.radius, d)) {
            push(predators_, -unit(r) * std::min(10.0, marker.radius / d));
        } else if (marker.kind == MarkerKind::Obstacle) {
            const double gap = d - marker.radius;
            push(walls_, -unit(r) * std::min(1.0, std::pow(marker.radius / gap, 2)));
            clearance_ = std::min(clearance_, gap);
        }
    }

    /// The border is one wall, so only its closest point counts.
    void avoidEdges()
    {
        std::vector<std::pair<double, Vec3>> faces;
        for (int axis = 0; axis < world_.dimensions(); ++axis) {
            Vec3 inward;
            inward[axis] = 1;
            faces.emplace_back(self_.position[axis], inward);
            faces.emplace_back(world_.size[axis] - self_.position[axis], -inward);
        }
        std::ranges::sort(faces, {}, [](const auto& face) { return face.first; });
        const double range = (*this)["wall_range"];
        const double weight = (*this)["wall_weight"];
        if (!isBelow(faces[0].first, range, range))
            return;
        move_.undecidable |= faces[1].first - faces[0].first < 1e-9;
        add(walls_, faces[0].second * weight * (1 - faces[0].first / range), weight, weight);
    }

    /// Only the edges push here, and they are nothing to collide with.
    void easePush()
    {
        const Reference& p = *this;
        if (toGoal_ && p["navigate"] * p["goal_weight"] > 0 && std::isnan(p["goal_direction"]))
            walls_.vector -= unit(*toGoal_) * std::min(0.0, dot(walls_.vector, unit(*toGoal_)));
    }

    Vec3 arbitrate()
    {
        const double arbitration = (*this)["arbitration"];
        const double maxForce = (*this)["max_force"];
        const bool priority = arbitration == 1 && maxForce > 0;
        if (priority) {
            const double urgent
                = length(predators_.vector) + length(walls_.vector) + length(separation_.vector);
            spare_ = std::max(0.0, 1 - urgent / maxForce);
        }
        double budget = maxForce;
        Term total;
        for (const Term& term :
             {predators_, walls_, separation_, attractors_, cohesion_, alignment_}) {
            const double size
                = priority ? std::min(budget, length(term.vector)) : length(term.vector);
            total.vector += unit(term.vector) * size;
            total.weight += term.weight;
            budget -= size;
        }
        if (arbitration == 2 && total.weight > 0) {
            move_.undecidable |= cancelled_; // whether such a rule is zero depends on rounding
            total.vector = total.vector / total.weight;
            magnitude_ /= total.weight;
        }
        if (maxForce > 0 && length(total.vector) > maxForce)
            return unit(total.vector) * maxForce;
        return total.vector;
    }

    double shareOfStep(double weight) const { return 1 - std::pow(1 - weight, scenario_.dt); }

    Vec3 blendWithGoal(const Vec3& withFlock)
    {
        const Reference& p = *this;
        if (const double angle = p["goal_direction"] * radiansPerDegree; !std::isnan(angle))
            toGoal_ = {std::cos(angle), std::sin(angle), 0};
        if (!toGoal_)
            return withFlock;
        const Vec3 toGoal = unit(*toGoal_) * p["max_speed"];
        const double alpha = shareOfStep(p["goal_weight"] * spare_);

        // Rounding in the urgent rules reaches alpha, magnified by a small budget.
        const double doubt = spare_ < 1 ? magnitude_ / p["max_force"] : 0;
        const double error
            = shareOfStep(std::min(1.0, p["goal_weight"] * (spare_ + 4e-6 * doubt))) - alpha;
        magnitude_ += (std::max(alpha, p["goal_weight"]) + error / 4e-6)
                    * (length(toGoal) + length(withFlock)) / scenario_.dt;
        return toGoal * alpha + withFlock * (1 - alpha);
    }

    void limit(const Vec3& wanted)
    {
        const Reference& p = *this;
        const double speed = std::clamp(length(wanted), p["min_speed"], p["max_speed"]);
        const double error = 4e-6 * (length(self_.velocity) + magnitude_ * scenario_.dt);
        double angleError = length(wanted) > 0 ? error / length(wanted) : 0;
        move_.undecidable |= length(wanted) < 100 * error;

        Vec3 heading = length(wanted) > 0 ? unit(wanted) : self_.heading;
        const double limit = p["max_turn_rate"] * scenario_.dt * radiansPerDegree;
        const double angle
            = std::atan2(length(cross(self_.heading, heading)), dot(self_.heading, heading));
        if (limit > 0 && angle > limit) {
            const Vec3 side = unit(heading - self_.heading * dot(self_.heading, heading));
            heading = self_.heading * std::cos(limit) + side * std::sin(limit);
            if (angle > std::numbers::pi / 2)
                angleError /= std::sin(angle);
            move_.undecidable |= angleError > 0.01;
        }
        move_.velocity = heading * speed;
        move_.tolerance = std::min(error, speed) + speed * (angleError + 1e-6);
    }

    void travel()
    {
        const Vec3 way = move_.velocity * scenario_.dt;
        move_.undecidable |= length(way) + 1e-3 >= clearance_;
        move_.position = self_.position + way;
        for (int axis = 0; world_.edges != Edges::Open && axis < world_.dimensions(); ++axis) {
            double& x = move_.position[axis];
            const double side = world_.size[axis];
            const double crossings = std::floor(x / side);
            const double margin = 1e-5 * side + move_.tolerance * scenario_.dt;
            if (world_.edges != Edges::Wrap)
                move_.undecidable
                    |= std::abs(std::remainder(x, side)) < margin || std::abs(crossings) > 4;
            move_.removed |= world_.edges == Edges::Remove && crossings != 0;
            x -= side * crossings;
            if (world_.edges == Edges::Reflect && std::fmod(crossings, 2) != 0) {
                x = side - x;
                move_.velocity[axis] = -move_.velocity[axis];
            }
        }
    }

    const Scenario& scenario_;
    const World& world_;
    const Agent& self_;
    Term predators_, walls_, separation_, attractors_, cohesion_, alignment_;
    double magnitude_ = 0; ///< Of all that is added up, which scales the rounding error.
    bool cancelled_ = false;
    std::optional<Vec3> toGoal_;
    double spare_ = 1;
    double clearance_ = 1e30;
    ExpectedMove move_;
};

} // namespace

ExpectedMove referenceStep(const Scenario& scenario, const std::vector<Agent>& agents,
                           const Agent& self)
{
    return Reference(scenario, self).step(agents);
}

} // namespace volery::test
