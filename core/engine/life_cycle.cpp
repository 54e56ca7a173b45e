#include "volery/engine/life_cycle.h"

#include <algorithm>

namespace volery {

void findAged(const State& state, int begin, int end, std::vector<int>& rows)
{
    const Agents& agents = state.agents;
    const std::vector<Group>& groups = state.scenario->groups;
    const auto isMortal = [](const Group& group) { return group.lifetime > 0; };
    if (state.births == 0 && std::ranges::none_of(groups, isMortal))
        return; // only a birth gives an agent a lifetime of its own

    // Three steps of 0.1 reach a lifetime of 0.3, whichever way they were rounded.
    const double slack = 1e-4 * state.scenario->dt;
    for (int row = begin; row < end; ++row) {
        const double lifetime
            = agents.lifetime[row] > 0 ? agents.lifetime[row] : groups[agents.group[row]].lifetime;
        if (lifetime > 0 && state.time - agents.birthTime[row] + slack >= lifetime)
            rows.push_back(row);
    }
}

void findParents(const State& state, int begin, int end, Requests& requests)
{
    const Scenario& scenario = *state.scenario;
    if (std::ranges::none_of(scenario.groups,
                             [](const Group& group) { return group.birthRate > 0; }))
        return;

    const Dice dice(scenario.seed, state.step);
    for (int row = begin; row < end; ++row) {
        const Group& group = scenario.groups[state.agents.group[row]];
        if (Draws(dice, state.agents.id[row], "birth").uniform() < group.birthRate * scenario.dt)
            requests.births.push_back({row, static_cast<float>(group.birthSpread)});
    }
}

void removeRows(State& state, std::vector<int>& rows)
{
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    state.agents.erase(rows);
    state.deaths += std::ssize(rows);
}

void BirthQueue::conceive(const State& state, std::span<const Requests::Birth> births)
{
    const Dice dice(state.scenario->seed, state.step);
    for (const Requests::Birth& birth : births) {
        // Numbered as applicants rather than by parent, so that twins differ.
        Draws draws(dice, static_cast<std::uint32_t>(applicants_.size()), "child");
        Applicant child{draws.uniform(), childOf(state, birth.parent, birth.spread, draws)};
        if (child.newcomer)
            child.newcomer->lifetime = birth.lifetime;
        applicants_.push_back(child);
    }
}

void BirthQueue::deliver(State& state)
{
    if (applicants_.empty() && state.compiled->sources.empty())
        return;
    const std::int64_t room = state.capacity - state.agents.count;
    vacancies_.survey(state);
    drawFromSources(state, room);
    if (vacancies_.areLimited())
        shareOutCells();

    priorities_.clear();
    for (const Applicant& applicant : applicants_) {
        if (applicant.newcomer)
            priorities_.push_back(applicant.priority);
    }
    double firstRefused = 1;
    if (std::ssize(priorities_) > room) {
        std::ranges::nth_element(priorities_, priorities_.begin() + room);
        firstRefused = priorities_[room];
    }

    const int firstRow = state.agents.count;
    for (const Applicant& applicant : applicants_) {
        if (applicant.newcomer && applicant.priority < firstRefused)
            addAgent(state, *applicant.newcomer);
    }
    const int born = state.agents.count - firstRow;
    state.births += born;
    state.droppedBirths += std::ssize(applicants_) - born;
    applicants_.clear();
    welcomeAgents(state, firstRow);
}

void BirthQueue::shareOutCells()
{
    std::ranges::sort(applicants_, {}, &Applicant::priority);
    for (Applicant& applicant : applicants_) {
        if (applicant.newcomer && !vacancies_.take(applicant.newcomer->position))
            applicant.newcomer.reset();
    }
}

void BirthQueue::drawFromSources(State& state, std::int64_t room)
{
    constexpr int tries = 10'000;
    const Dice dice(state.scenario->seed, state.step);
    for (const CompiledScenario::Source& source : state.compiled->sources) {
        double& owed = state.zones[source.zone].owed;
        owed += source.rate * state.scenario->dt;
        const double due = std::floor(owed + 1e-9); // ten steps of 0.1 make one agent
        owed -= due;

        // More than `room` could never be born, and a source that walls cover gives nobody.
        auto left = static_cast<std::int64_t>(due);
        for (std::int64_t placed = 0; left > 0 && placed < room; ++placed, --left) {
            Draws draws(dice, static_cast<std::uint32_t>(applicants_.size()), "source");
            const double priority = draws.uniform();
            const auto newcomer
                = newcomerIn(state, source.group, source.region, vacancies_, draws, tries);
            if (!newcomer)
                break;
            applicants_.push_back({priority, newcomer});
        }
        state.droppedBirths += left;
    }
}

} // namespace volery
