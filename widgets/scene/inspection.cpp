#include "widgets/scene/inspection.h"

#include "widgets/scene/depiction.h"
#include "widgets/scene/framing.h"
#include "widgets/scene/inspection_legend.h"
#include "widgets/scene/round_numbers.h"

#include <algorithm>
#include <bitset>
#include <unordered_set>

namespace volery {

namespace {

constexpr std::size_t mostListedInCrowd = 400;
constexpr std::size_t mostLinesInCrowd = 30'000;

/// The lowest ids in view, and how many agents there are in view.
std::pair<std::vector<AgentId>, std::size_t> crowdOf(const Subject& subject)
{
    const State& state = *subject.state;
    const Camera camera = cameraFor(subject.view, state, subject.size);
    std::vector<AgentId> ids;
    for (int row = 0; row < state.agents.count; ++row) {
        const auto seen = camera.project(state.position(row));
        if (seen && seen->pixel.x() >= 0 && seen->pixel.x() <= camera.size.x()
            && seen->pixel.y() >= 0 && seen->pixel.y() <= camera.size.y())
            ids.push_back(state.agents.id[row]);
    }
    std::vector<AgentId> lowest(std::min(ids.size(), Inspection::mostInCrowd));
    std::ranges::partial_sort_copy(ids, lowest);
    return {lowest, ids.size()};
}

/// Lines to only some of the neighbours would mislead, so a radius has all of them or none.
void dropLinesIfTooMany(std::vector<Account>& crowd)
{
    std::map<std::string, std::size_t> lines;
    for (const Account& account : crowd) {
        for (const Account::Sight& sight : account.sights)
            lines[sight.radiusKey]
                += sight.count > mostListedInCrowd ? mostLinesInCrowd + 1 : sight.count;
    }
    for (Account& account : crowd) {
        for (Account::Sight& sight : account.sights) {
            if (lines[sight.radiusKey] > mostLinesInCrowd) {
                sight.ids = {};
                sight.offsets = {};
            }
        }
    }
}

std::vector<bool> focusOn(const Account& agent, const Agents& agents)
{
    if (agent.sights.empty())
        return {};
    std::unordered_set<AgentId> ids{agent.id};
    for (const Account::Sight& sight : agent.sights)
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
double reachOf(const Account& account)
{
    double reach = account.steersHeading ? length(account.velocity) : length(account.change());
    Vec3 sum;
    for (const Account::Term& rule : account.rules) {
        reach = std::max(reach, length(rule.vector));
        sum += rule.vector;
    }
    for (const Account::Term& limit : account.limits) {
        reach = std::max(reach, length(sum));
        sum += limit.vector;
    }
    return reach;
}

} // namespace

std::size_t neighboursPerLine(const Account& agent)
{
    std::size_t most = 1;
    for (const Account::Sight& sight : agent.sights)
        most = std::max(most, sight.count);
    return (most - 1) / Inspection::mostLines + 1;
}

std::shared_ptr<const Inspection> Inspector::inspect(const Subject& subject)
{
    const ViewSettings& view = subject.view;
    const bool showsCrowd = view.showPerception || view.showVectors;
    if (subject.catalogue == nullptr || (!view.inspectAgent && !showsCrowd)) {
        if (last_) { // Its buffers are as large as the flock.
            explainer_ = {};
            last_.reset();
            lastAsked_ = {};
            topic_ = {};
        }
        return nullptr;
    }

    const Topic topic{view.inspectAgent, view.showVectors, subject.state->scenario->behaviour};
    if (topic != std::exchange(topic_, topic)) {
        ruler_ = 0;
        acted_.clear();
    }
    const auto [crowd, inView] = showsCrowd ? crowdOf(subject) : decltype(crowdOf(subject)){};
    // Moving the camera over a paused flock should not sort it again.
    if (const auto asked
        = std::tuple(subject.state, topic, view.showPerception, crowd, inView, subject.style);
        asked == std::exchange(lastAsked_, asked))
        return last_;

    Inspection inspection{.row = rowOf(view.inspectAgent, *subject.state)};
    if (inspection.row)
        lastSeen_ = {*view.inspectAgent, subject.state->step};
    else if (lastSeen_ && lastSeen_->first == view.inspectAgent
             && lastSeen_->second <= subject.state->step)
        inspection.lastSeenAt = lastSeen_->second;
    explain(inspection, subject, crowd);

    fitRuler(inspection);
    describePerception(inspection, view.showPerception, *subject.style);
    describeArrows(inspection, *subject.style);
    if (showsCrowd)
        describeCrowd(inspection, inView);
    return last_ = std::make_shared<const Inspection>(std::move(inspection));
}

void Inspector::explain(Inspection& inspection, const Subject& subject,
                        const std::vector<AgentId>& crowd)
{
    const State& state = *subject.state;
    const auto isInspected = [&](AgentId id) { return id == subject.view.inspectAgent; };
    std::vector<Explainer::Request> requests;
    if (inspection.row)
        requests.push_back({state.agents.id[*inspection.row]});
    for (const AgentId id : crowd) {
        if (!isInspected(id))
            requests.push_back({id, subject.view.showPerception ? mostListedInCrowd : 0});
    }
    try {
        for (Account& account : explainer_.explain(state, *subject.catalogue, requests)) {
            if (isInspected(account.id))
                inspection.agent = std::move(account);
            else
                inspection.crowd.push_back(std::move(account));
        }
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        inspection.failure = error.what();
    }
    dropLinesIfTooMany(inspection.crowd);
    if (inspection.agent && !subject.view.showPerception && !subject.view.showVectors)
        inspection.isInFocus = focusOn(*inspection.agent, state.agents);
}

/// The scale is a round number, and changes only once the arrows are far too long or too short.
void Inspector::fitRuler(const Inspection& inspection)
{
    std::vector<double> reaches;
    for (const Account& account : inspection.crowd) {
        if (const double reach = reachOf(account); topic_.vectors && reach > 0)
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
    const auto notice = [&](const Account& account) {
        for (const auto* terms : {&account.rules, &account.limits}) {
            for (const Account::Term& term : *terms) {
                if (term.asked != Vec3{})
                    acted_.insert(term.name);
            }
        }
    };
    if (inspection.agent)
        notice(*inspection.agent);
    if (topic_.vectors)
        std::ranges::for_each(inspection.crowd, notice);

    const Account* example = inspection.agent                            ? &*inspection.agent
                           : topic_.vectors && !inspection.crowd.empty() ? &inspection.crowd.front()
                                                                         : nullptr;
    if (example == nullptr || ruler_ == 0)
        return;
    inspection.arrowScale = LegendEntry::rulerLength / ruler_;
    std::ranges::move(arrowLegend(*example, acted_, ruler_, style),
                      std::back_inserter(inspection.legend));
}

} // namespace volery
