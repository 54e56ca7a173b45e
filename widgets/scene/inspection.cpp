#include "widgets/scene/inspection.h"

#include "widgets/scene/frame_builder.h"
#include "widgets/scene/framing.h"
#include "widgets/scene/inspection_legend.h"
#include "widgets/scene/round_numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <unordered_set>

namespace volery {

namespace {

constexpr std::size_t mostListedInCrowd = 400;
constexpr std::size_t mostLinesInCrowd = 30'000;

/// The lowest ids in view, and how many agents there are in view.
std::pair<std::vector<AgentId>, std::size_t> crowdOf(const FrameRequest& request)
{
    const State& state = *request.state;
    const Camera camera = cameraFor(request.view, state, request.size);
    std::vector<AgentId> ids;
    for (int row = 0; row < state.agents.count; ++row) {
        const auto seen = camera.project(state.position(row));
        if (seen && Box{{}, camera.size}.contains(seen->pixel))
            ids.push_back(state.agents.id[row]);
    }
    std::vector<AgentId> lowest(std::min(ids.size(), Inspection::mostInCrowd));
    std::ranges::partial_sort_copy(ids, lowest);
    return {lowest, ids.size()};
}

/// Lines to only some of the neighbours would mislead, so a radius has all of them or none.
void dropLinesIfTooMany(std::vector<SteeringBreakdown>& crowd)
{
    std::map<std::string, std::size_t> lines;
    for (const SteeringBreakdown& breakdown : crowd) {
        for (const SteeringBreakdown::Sight& sight : breakdown.sights)
            lines[sight.radiusKey]
                += sight.count > mostListedInCrowd ? mostLinesInCrowd + 1 : sight.count;
    }
    for (SteeringBreakdown& breakdown : crowd) {
        for (SteeringBreakdown::Sight& sight : breakdown.sights) {
            if (lines[sight.radiusKey] > mostLinesInCrowd) {
                sight.ids = {};
                sight.offsets = {};
            }
        }
    }
}

std::vector<bool> focusOn(const SteeringBreakdown& agent, const Agents& agents)
{
    if (agent.sights.empty())
        return {};
    std::unordered_set<AgentId> ids{agent.id};
    for (const SteeringBreakdown::Sight& sight : agent.sights)
        ids.insert(sight.ids.begin(), sight.ids.end());
    // Spares nearly all of a large flock the look-up.
    std::bitset<1 << 16> sieve;
    for (const AgentId id : ids)
        sieve.set(id % sieve.size());
    std::vector<bool> isInFocus(agents.count);
    for (int row = 0; row < agents.count; ++row)
        isInFocus[row] = sieve[agents.id[row] % sieve.size()] && ids.contains(agents.id[row]);
    return isInFocus;
}

/// How far from the agent its arrows reach.
double reachOf(const SteeringBreakdown& breakdown)
{
    double reach
        = breakdown.steersHeading ? length(breakdown.velocity) : length(breakdown.change());
    Vec3 sum;
    for (const SteeringBreakdown::Term& rule : breakdown.rules) {
        reach = std::max(reach, length(rule.vector));
        sum += rule.vector;
    }
    for (const SteeringBreakdown::Term& limit : breakdown.limits) {
        reach = std::max(reach, length(sum));
        sum += limit.vector;
    }
    return reach;
}

} // namespace

std::size_t neighboursPerLine(const SteeringBreakdown& agent)
{
    std::size_t most = 1;
    for (const SteeringBreakdown::Sight& sight : agent.sights)
        most = std::max(most, sight.count);
    return (most - 1) / Inspection::mostLines + 1;
}

std::shared_ptr<const Inspection> Inspector::inspect(const FrameRequest& request)
{
    const ViewSettings& view = request.view;
    const bool showsCrowd = view.showPerception || view.showVectors;
    if (request.catalogue == nullptr || (!view.inspectAgent && !showsCrowd)) {
        if (last_) { // Its buffers are as large as the flock.
            explainer_ = {};
            last_.reset();
            lastAsked_ = {};
            topic_ = {};
        }
        return nullptr;
    }

    const Topic topic{view.inspectAgent, view.showVectors, request.state->scenario->behaviour};
    if (topic != std::exchange(topic_, topic)) {
        ruler_ = 0;
        acted_.clear();
    }
    const auto [crowd, inView] = showsCrowd ? crowdOf(request) : decltype(crowdOf(request)){};
    // Moving the camera over a paused flock should not sort it again.
    if (const auto asked
        = std::tuple(request.state, topic, view.showPerception, crowd, inView, request.style);
        asked == std::exchange(lastAsked_, asked))
        return last_;

    Inspection inspection{.row = rowOf(view.inspectAgent, *request.state)};
    if (inspection.row)
        lastSeen_ = {*view.inspectAgent, request.state->step};
    else if (lastSeen_ && lastSeen_->first == view.inspectAgent
             && lastSeen_->second <= request.state->step)
        inspection.lastSeenAt = lastSeen_->second;
    explain(inspection, request, crowd);

    fitRuler(inspection);
    describePerception(inspection, view.showPerception, *request.style);
    describeArrows(inspection, *request.style);
    if (inView > Inspection::mostInCrowd)
        inspection.legend.push_back(
            {LegendEntry::Kind::Note,
             fmt::format("For {} of the agents in view", Inspection::mostInCrowd)});
    return last_ = std::make_shared<const Inspection>(std::move(inspection));
}

void Inspector::explain(Inspection& inspection, const FrameRequest& request,
                        const std::vector<AgentId>& crowd)
{
    const State& state = *request.state;
    const auto isInspected = [&](AgentId id) { return id == request.view.inspectAgent; };
    std::vector<Explainer::Request> requests;
    if (inspection.row)
        requests.push_back({state.agents.id[*inspection.row]});
    for (const AgentId id : crowd) {
        if (!isInspected(id))
            requests.push_back({id, request.view.showPerception ? mostListedInCrowd : 0});
    }
    try {
        for (SteeringBreakdown& breakdown :
             explainer_.explain(state, *request.catalogue, requests)) {
            if (isInspected(breakdown.id))
                inspection.agent = std::move(breakdown);
            else
                inspection.crowd.push_back(std::move(breakdown));
        }
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        inspection.failure = error.what();
    }
    dropLinesIfTooMany(inspection.crowd);
    if (inspection.agent && !request.view.showPerception && !request.view.showVectors)
        inspection.isInFocus = focusOn(*inspection.agent, state.agents);
}

/// The scale is a round number, and changes only once the arrows are far too long or too short.
void Inspector::fitRuler(const Inspection& inspection)
{
    std::vector<double> reaches;
    for (const SteeringBreakdown& breakdown : inspection.crowd) {
        if (const double reach = reachOf(breakdown); topic_.vectors && reach > 0)
            reaches.push_back(reach);
    }
    const double room = reaches.empty() ? 160 : 36; // Pixels.
    double reach = inspection.agent ? reachOf(*inspection.agent) : 0;
    if (!reaches.empty()) {
        const auto typical = reaches.begin() + std::ssize(reaches) * 4 / 5;
        std::ranges::nth_element(reaches, typical);
        reach = *typical;
    }
    const double snug = reach * LegendEntry::rulerLength / room;
    if (snug > 0 && (ruler_ < snug / 1.3 || ruler_ > snug * 3.5)) {
        const double below = roundStep(snug);
        ruler_ = below * 1.1 >= snug ? below : roundStep(below * 2.6);
    }
}

void Inspector::describeArrows(Inspection& inspection, const SceneStyle& style)
{
    const auto notice = [&](const SteeringBreakdown& breakdown) {
        for (const auto* terms : {&breakdown.rules, &breakdown.limits}) {
            for (const SteeringBreakdown::Term& term : *terms) {
                if (term.asked != Vec3{})
                    acted_.insert(term.name);
            }
        }
    };
    if (inspection.agent)
        notice(*inspection.agent);
    if (topic_.vectors)
        std::ranges::for_each(inspection.crowd, notice);

    const SteeringBreakdown* example = inspection.agent ? &*inspection.agent
                                     : topic_.vectors && !inspection.crowd.empty()
                                         ? &inspection.crowd.front()
                                         : nullptr;
    if (example == nullptr || ruler_ == 0)
        return;
    inspection.arrowScale = LegendEntry::rulerLength / ruler_;
    std::ranges::move(arrowLegend(*example, acted_, ruler_, style),
                      std::back_inserter(inspection.legend));
}

} // namespace volery
