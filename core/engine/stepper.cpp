#include "volery/engine/stepper.h"

#include "volery/engine/fields.h"
#include "volery/scenario/error.h"

#include <fmt/core.h>

namespace volery {
namespace {

Axes<float> axesOf(VectorColumn& column)
{
    return {{column.axes[0].data(), column.axes[1].data(), column.axes[2].data()}};
}

void copyOwnColumns(const Agents& from, Agents& to, int begin, int end)
{
    for (std::size_t column = 0; column < from.own.size(); ++column)
        std::copy_n(&from.own[column][begin], end - begin, &to.own[column][begin]);
}

void tick(State& state)
{
    ++state.step;
    state.time = state.dtSetAtTime
               + static_cast<double>(state.step - state.dtSetAtStep) * state.scenario->dt;
}

/// A slip in a plugin is reported, rather than allowed to damage memory.
void checkRequests(const State& state, const Requests& requests)
{
    const auto isRow = [&](int row) { return row >= 0 && row < state.agents.count; };
    const auto isCell = [&](const Requests::Deposit& deposit) {
        return deposit.field >= 0 && deposit.field < std::ssize(state.fields) && deposit.cell >= 0
            && deposit.cell < std::ssize(state.fields[deposit.field].values);
    };
    if (!std::ranges::all_of(requests.deposits, isCell)
        || !std::ranges::all_of(requests.deaths, isRow)
        || !std::ranges::all_of(requests.births, isRow, &Requests::Birth::parent))
        throw RunError(fmt::format(
            "The behaviour \"{}\" named a row or a cell that does not exist at step {}.",
            state.scenario->behaviour, state.step));
}

} // namespace

bool Stepper::step(State& state, const Workers& workers, const std::stop_token& stop)
{
    sort(state, workers);
    if (!steerAndMove(state, workers, stop))
        return false;
    tick(state);
    removeTheDead(state, workers);
    react(state, workers);
    grantRequests(state);
    evolveFields(state, nextFields_, workers);
    return true;
}

std::optional<Explanation> Stepper::explain(State state, AgentId id)
{
    Stepper stepper;
    stepper.sort(state, Workers(1));
    const auto ids = std::span(state.agents.id).first(state.agents.count);
    const auto row = static_cast<int>(std::ranges::find(ids, id) - ids.begin());
    if (row == state.agents.count)
        return std::nullopt;

    Explanation explanation;
    stepper.steer(state, viewOf(state, "steer"), row, row + 1, &explanation);
    explanation.velocity = widened(stepper.next_.velocity[row]);
    return explanation;
}

void Stepper::sort(State& state, const Workers& workers)
{
    const Alike alike{.groups = state.scenario->groups.size() == 1, .births = state.births == 0};
    neighbourhood_.sort(state.agents, next_, state.scenario->world, state.setup->neighbourRadius,
                        alike, workers);
}

void Stepper::steer(const State& state, const View& view, int begin, int end,
                    Explanation* explanation)
{
    thread_local ChunkPlan plan; // one per thread stays in its cache
    const Behaviour& behaviour = *state.setup->behaviour;
    neighbourhood_.plan(state.agents, begin, end, behaviour.lanes(), plan);
    copyOwnColumns(state.agents, next_, begin, end);
    behaviour.steer(view, {{begin, end, next_.own},
                           plan.batches,
                           plan.candidates,
                           axesOf(next_.velocity),
                           axesOf(next_.heading),
                           explanation});
}

bool Stepper::steerAndMove(State& state, const Workers& workers, const std::stop_token& stop)
{
    Agents& agents = state.agents;
    const View view = viewOf(state, "steer");
    reports_.resize(std::max<std::size_t>(reports_.size(), Workers::chunkCount(agents.count)));
    workers.forEachChunk(agents.count, [&](int chunk, int begin, int end) {
        if (stop.stop_requested())
            return;
        steer(state, view, begin, end, nullptr);

        Report& report = reports_[chunk];
        report.casualties.clear();
        moveAgents(state, next_, begin, end, report.casualties);
    });

    if (stop.stop_requested()) {
        neighbourhood_.undo(agents, next_);
        return false;
    }
    std::swap(agents.position, next_.position);
    std::swap(agents.velocity, next_.velocity);
    std::swap(agents.heading, next_.heading);
    std::swap(agents.own, next_.own);
    return true;
}

void Stepper::removeTheDead(State& state, const Workers& workers)
{
    workers.forEachChunk(state.agents.count, [&](int chunk, int begin, int end) {
        std::vector<int>& aged = reports_[chunk].requests.deaths;
        aged.clear();
        findAged(state, begin, end, aged);
    });

    dead_.clear();
    for (const Report& report :
         std::span(reports_).first(Workers::chunkCount(state.agents.count))) {
        dead_.insert(dead_.end(), report.requests.deaths.begin(), report.requests.deaths.end());
        for (const Casualty& casualty : report.casualties) {
            dead_.push_back(casualty.row);
            if (casualty.exit)
                ++state.zones[*casualty.exit].exited;
        }
    }
    bury(state, dead_);
}

void Stepper::react(State& state, const Workers& workers)
{
    const View view = viewOf(state, "react");
    workers.forEachChunk(state.agents.count, [&](int chunk, int begin, int end) {
        Requests& requests = reports_[chunk].requests;
        requests.deposits.clear();
        requests.deaths.clear();
        requests.births.clear();
        copyOwnColumns(state.agents, next_, begin, end);
        state.setup->behaviour->react(view, {begin, end, next_.own}, requests);
        checkRequests(state, requests);
        findParents(state, begin, end, requests);
    });
    std::swap(state.agents.own, next_.own);
}

void Stepper::grantRequests(State& state)
{
    dead_.clear();
    for (const Report& report :
         std::span(reports_).first(Workers::chunkCount(state.agents.count))) {
        const Requests& requests = report.requests;
        for (const Requests::Deposit& deposit : requests.deposits)
            state.fields[deposit.field].values[deposit.cell] += deposit.amount;
        dead_.insert(dead_.end(), requests.deaths.begin(), requests.deaths.end());
        nursery_.conceive(state, requests.births);
    }
    bury(state, dead_);
    nursery_.deliver(state);
}

} // namespace volery
