#include "volery/engine/explainer.h"

#include "volery/engine/simulation.h"
#include "volery/engine/stepper.h"

#include <map>

namespace volery {
namespace {

/// A difference below this share of the vectors that led to it is the rounding of floats.
constexpr double rounding = 1e-6;

/// `scale` takes the behaviour's arrows to velocities.
std::vector<SteeringBreakdown::Term> rulesOf(const Explanation& why, const Declaration& declaration,
                                             double scale)
{
    const auto declared = [&](const std::string& name) {
        return std::ranges::find(declaration.rules, name, &RuleSchema::name);
    };
    std::vector<SteeringBreakdown::Term> rules;
    for (const Explanation::Arrow& arrow : why.arrows) {
        const auto schema = declared(arrow.rule);
        rules.push_back({arrow.rule, schema == declaration.rules.end() ? "" : schema->colour,
                         arrow.vector * scale, arrow.asked * scale});
    }
    std::ranges::sort(rules, {}, [&](const SteeringBreakdown::Term& rule) {
        return std::pair(declared(rule.name), std::string_view(rule.name));
    });
    return rules;
}

std::vector<SteeringBreakdown::Sight> sightsOf(Explanation& why, const BehaviourSchema& schema)
{
    std::vector<SteeringBreakdown::Sight> sights;
    for (Explanation::Neighbours& found : why.neighbours) {
        const auto radius
            = std::ranges::find(schema.parameters, found.radiusKey, &ParameterSchema::key);
        const auto place
            = std::ranges::upper_bound(sights, found.radius, {}, &SteeringBreakdown::Sight::radius);
        sights.insert(place,
                      {std::move(found), radius == schema.parameters.end() ? "" : radius->colour});
    }
    return sights;
}

/// Adds the limits that the behaviour has shown, and what they leave of the way to its velocity.
void addOwnLimits(SteeringBreakdown& breakdown, const Explanation& why, double scale, Vec3 reached)
{
    double size = length(reached) + length(why.velocity);
    for (const SteeringBreakdown::Term& rule : breakdown.rules) {
        reached += rule.vector;
        size += length(rule.vector);
    }
    for (const Explanation::Arrow& limit : why.limits) {
        const Vec3 vector = limit.vector * scale;
        const Vec3 shown = length(vector) > rounding * size ? vector : Vec3{};
        breakdown.limits.push_back({limit.rule, {}, shown, shown});
        reached += vector;
    }
    if (const Vec3 rest = why.velocity - reached; length(rest) > rounding * size)
        breakdown.limits.push_back({std::string(SteeringBreakdown::unexplained), {}, rest, rest});
}

/// `state` is the copy that was probed, with the due events applied; `velocity` is from before
/// them.
SteeringBreakdown breakdownOf(Stepper::Probe& probe, const State& state, const Vec3& velocity)
{
    Explanation& why = probe.explanation;
    const Declaration& declaration = state.compiled->behaviour->declaration();
    const double scale = why.speed.value_or(static_cast<float>(state.scenario->dt));
    SteeringBreakdown breakdown{.id = probe.id,
                                .position = state.position(probe.row),
                                .heading = widened(state.agents.heading[probe.row]),
                                .velocity = velocity,
                                .next = probe.afterContest,
                                .steersHeading = why.speed.has_value(),
                                .isRemoved = probe.isRemoved,
                                .rules = rulesOf(why, declaration, scale),
                                .sights = sightsOf(why, declaration.schema),
                                .sensors = std::move(why.sensors)};
    const auto addLimit = [&](const char* name, const Vec3& vector) {
        breakdown.limits.push_back({name, {}, vector, vector});
    };

    const Vec3 start = breakdown.steersHeading ? Vec3{} : widened(state.agents.velocity[probe.row]);
    if (start != breakdown.base())
        addLimit("events", start - breakdown.base());
    addOwnLimits(breakdown, why, scale, start);
    addLimit("contact", probe.afterContact - why.velocity);
    if (state.compiled->hasExclusiveCells())
        addLimit("held back", probe.afterContest - probe.afterContact);
    return breakdown;
}

} // namespace

Explainer::Explainer()
    : stepper_(std::make_unique<Stepper>())
{
}

Explainer::Explainer(Explainer&&) noexcept = default;
Explainer& Explainer::operator=(Explainer&&) noexcept = default;
Explainer::~Explainer() = default;

std::vector<SteeringBreakdown> Explainer::explain(const State& state, const Catalogue& catalogue,
                                                  std::span<const Request> requests)
{
    std::optional<Simulation> copy;
    std::map<AgentId, Vec3> velocitiesBefore;
    if (state.dueEvent() != nullptr) {
        // A cancelled step applies its events, and moves nobody.
        std::stop_source calledOff;
        calledOff.request_stop();
        copy.emplace(state, catalogue, 1).advance(calledOff.get_token());

        for (const Request& request : requests)
            velocitiesBefore[request.id] = {};
        for (int row = 0; row < state.agents.count; ++row) {
            if (const auto found = velocitiesBefore.find(state.agents.id[row]);
                found != velocitiesBefore.end())
                found->second = widened(state.agents.velocity[row]);
        }
    }
    const State& ready = copy ? copy->state() : state;

    std::vector<Stepper::Probe> probes;
    probes.reserve(requests.size());
    for (const Request& request : requests)
        probes.push_back(
            {.id = request.id, .explanation = {.mostListed = request.mostNeighboursListed}});
    stepper_->tryOut(ready, probes);

    std::vector<SteeringBreakdown> breakdowns;
    for (Stepper::Probe& probe : probes) {
        if (probe.row >= 0)
            breakdowns.push_back(breakdownOf(probe, ready,
                                             copy ? velocitiesBefore[probe.id]
                                                  : widened(ready.agents.velocity[probe.row])));
    }
    return breakdowns;
}

} // namespace volery
