#include "volery/engine/stepper.h"

#include "volery/base/error.h"
#include "volery/engine/fields.h"
#include "volery/engine/precision.h"

#include <fmt/core.h>

#include <bitset>
#include <map>

namespace volery {
namespace {

Axes<float> writableAxes(VectorColumn& column)
{
    return {{column.axes[0].data(), column.axes[1].data(), column.axes[2].data()}};
}

/// Rows of `to` for the behaviour to write. They start with the values and remainders of `from`.
Rows rowsToWrite(const Agents& from, Agents& to, int begin, int end)
{
    const auto copy = [&](const std::vector<float>& source, std::vector<float>& target) {
        if (&source != &target)
            std::copy_n(&source[begin], end - begin, &target[begin]);
    };
    for (std::size_t column = 0; column < from.own.size(); ++column)
        copy(from.own[column], to.own[column]);
    if (!to.remainders)
        return {begin, end, to.own};
    Agents::forEachRemainderColumn(copy, from, to);
    return {begin, end, to.own, to.remainders->own};
}

void takeOwnColumns(Agents& agents, Agents& next)
{
    std::swap(agents.own, next.own);
    std::swap(agents.remainders, next.remainders);
}

/// Whether new values can go where the old ones are, since nothing looks at those again.
bool updatesInPlace(const CompiledScenario& compiled)
{
    return compiled.behaviour->declaration().ignoresOthers && !compiled.hasExclusiveCells();
}

void tick(State& state)
{
    ++state.step;
    state.time = state.dtSetAtTime
               + static_cast<double>(state.step - state.dtSetAtStep) * state.scenario->dt;
}

/// A mistake in a plugin is reported, rather than allowed to damage memory.
void checkRequests(const State& state, const Requests& requests)
{
    const auto isRow = [&](int row) { return row >= 0 && row < state.agents.count; };
    if (!std::ranges::all_of(requests.deaths, isRow)
        || !std::ranges::all_of(requests.births, isRow, &Requests::Birth::parent))
        throw RunError(
            fmt::format("The behaviour \"{}\" named a row that does not exist at step {}.",
                        state.scenario->behaviour, state.step));
}

/// For each probe, its agent's row or -1, from one pass over the agents.
std::vector<int> rowsOf(const Agents& agents, std::span<const Stepper::Probe> probes)
{
    constexpr AgentId sieveSize = 1 << 16;
    std::bitset<sieveSize> sieve;
    std::map<AgentId, std::size_t> places;
    for (std::size_t place = 0; place < probes.size(); ++place) {
        sieve.set(probes[place].id % sieveSize);
        places[probes[place].id] = place;
    }
    std::vector<int> rows(probes.size(), -1);
    for (int row = 0; row < agents.count; ++row) {
        const AgentId id = agents.id[row];
        if (sieve[id % sieveSize] && places.contains(id))
            rows[places[id]] = row;
    }
    return rows;
}

} // namespace

bool Stepper::step(State& state, const Workers& workers, const std::stop_token& stop)
{
    if (stop.stop_requested())
        return false;
    if (hasShortSteps(*state.scenario))
        state.agents.keepRemainders();
    const bool sorted = sort(state, workers);
    if (!steerAndMove(state, workers, stop)) {
        if (sorted)
            neighbourhood_.undo(state.agents, next_);
        return false;
    }
    tick(state);
    if (!hasShortSteps(*state.scenario)) {
        // Not before the move, since a cancelled step must leave the state as it was.
        state.agents.remainders.reset();
        next_.remainders.reset();
    }
    removeTheDead(state, workers);
    react(state, workers);
    grantRequests(state, workers);
    evolveFields(state, nextFields_, workers);
    return true;
}

void Stepper::tryOut(const State& state, std::span<Probe> probes)
{
    const std::vector<int> givenRows = rowsOf(state.agents, probes);
    if (std::ranges::all_of(givenRows, [](int row) { return row < 0; }))
        return;

    // Sums follow the order of the rows, so only agents that ignore each other can do without it.
    // Remainders that the step will start need the sorted copy too.
    const bool startsRemainders = hasShortSteps(*state.scenario) && !state.agents.remainders;
    const bool sorts = !state.compiled->behaviour->declaration().ignoresOthers || startsRemainders;
    if (sorts) {
        sorted_.step = state.step;
        sorted_.time = state.time;
        sorted_.births = state.births;
        sorted_.scenario = state.scenario;
        sorted_.compiled = state.compiled;
        sorted_.agents = state.agents;
        if (startsRemainders)
            sorted_.agents.keepRemainders();
        sort(sorted_, Workers(1));
    } else {
        next_.shapeLike(state.agents);
    }
    const State& ready = sorts ? sorted_ : state;
    const std::vector<int> rows = sorts ? rowsOf(ready.agents, probes) : givenRows;
    View view = viewOf(ready, "steer");
    view.fields = state.fields;

    std::vector<Casualty> casualties;
    for (std::size_t place = 0; place < probes.size(); ++place) {
        Probe& probe = probes[place];
        const int row = rows[place];
        probe.row = givenRows[place];
        if (row < 0)
            continue;
        steer(ready, view, next_, row, row + 1, &probe.explanation);
        probe.explanation.velocity = widened(next_.velocity[row]);
        casualties.clear();
        moveAgents(ready, next_, row, row + 1, casualties);
        probe.afterContact = widened(next_.velocity[row]);
        probe.isRemoved = !casualties.empty();
    }
    if (state.compiled->hasExclusiveCells())
        tryContest(ready, view);
    for (std::size_t place = 0; place < probes.size(); ++place) {
        if (rows[place] >= 0)
            probes[place].afterContest = widened(next_.velocity[rows[place]]);
    }
}

/// Who is held back depends on everybody's move.
void Stepper::tryContest(const State& state, const View& view)
{
    const Workers alone(1);
    std::vector<Casualty> casualties;
    alone.forEachChunk(state.agents.count, [&](int /*chunk*/, int begin, int end) {
        steer(state, view, next_, begin, end, nullptr);
        moveAgents(state, next_, begin, end, casualties);
    });
    dead_.clear();
    for (const Casualty& casualty : casualties)
        dead_.push_back(casualty.row);
    exclusion_.settle(state, next_, dead_, alone);
}

bool Stepper::sort(State& state, const Workers& workers)
{
    // Without neighbours, order serves only to keep the cells that agents touch in the cache.
    constexpr int stepsBetweenIdleSorts = 16;
    if (state.compiled->neighbourRadius == 0 && state.step % stepsBetweenIdleSorts != 0) {
        next_.shapeLike(state.agents);
        return false;
    }
    const Alike alike{.groups = state.scenario->groups.size() == 1, .births = state.births == 0};
    neighbourhood_.sort(state.agents, next_, state.scenario->world, state.compiled->neighbourRadius,
                        alike, workers);
    return true;
}

void Stepper::steer(const State& state, const View& view, Agents& next, int begin, int end,
                    Explanation* explanation) const
{
    thread_local ChunkPlan plan; // one per thread stays in its cache
    const Behaviour& behaviour = *state.compiled->behaviour;
    if (state.compiled->neighbourRadius > 0)
        neighbourhood_.plan(state.agents, begin, end, behaviour.lanes(), plan);
    else
        planWithoutNeighbours(begin, end, behaviour.lanes(), plan);
    Chunk chunk{rowsToWrite(state.agents, next, begin, end),
                plan.batches,
                plan.candidates,
                writableAxes(next.velocity),
                writableAxes(next.heading),
                explanation};
    if (next.remainders) {
        chunk.velocityRemainder = writableAxes(next.remainders->velocity);
        chunk.headingRemainder = writableAxes(next.remainders->heading);
    }
    behaviour.steer(view, chunk);
}

std::span<const Stepper::Report> Stepper::reports(const State& state) const
{
    return std::span(reports_).first(Workers::chunkCount(state.agents.count));
}

bool Stepper::steerAndMove(State& state, const Workers& workers, const std::stop_token& stop)
{
    Agents& agents = state.agents;
    const bool inPlace = updatesInPlace(*state.compiled);
    Agents& next = inPlace ? agents : next_;
    const auto isCancelled = [&] { return !inPlace && stop.stop_requested(); };

    const View view = viewOf(state, "steer");
    reports_.resize(std::max<std::size_t>(reports_.size(), Workers::chunkCount(agents.count)));
    workers.forEachChunk(agents.count, [&](int chunk, int begin, int end) {
        if (isCancelled())
            return;
        steer(state, view, next, begin, end, nullptr);
        reports_[chunk].casualties.clear();
        moveAgents(state, next, begin, end, reports_[chunk].casualties);
    });
    if (isCancelled())
        return false;

    dead_.clear();
    for (const Report& report : reports(state)) {
        for (const Casualty& casualty : report.casualties) {
            dead_.push_back(casualty.row);
            if (casualty.exit)
                ++state.zones[*casualty.exit].exited;
        }
    }
    if (state.compiled->hasExclusiveCells())
        exclusion_.settle(state, next, dead_, workers);
    if (!inPlace) {
        std::swap(agents.position, next.position);
        std::swap(agents.velocity, next.velocity);
        std::swap(agents.heading, next.heading);
        takeOwnColumns(agents, next);
    }
    return true;
}

void Stepper::removeTheDead(State& state, const Workers& workers)
{
    workers.forEachChunk(state.agents.count, [&](int chunk, int begin, int end) {
        std::vector<int>& aged = reports_[chunk].requests.deaths;
        aged.clear();
        findAged(state, begin, end, aged);
    });
    for (const Report& report : reports(state))
        dead_.insert(dead_.end(), report.requests.deaths.begin(), report.requests.deaths.end());
    removeRows(state, dead_);
}

void Stepper::react(State& state, const Workers& workers)
{
    const bool inPlace = updatesInPlace(*state.compiled);
    Agents& next = inPlace ? state.agents : next_;
    View view = viewOf(state, "react");
    if (state.compiled->hasExclusiveCells())
        view.heldBack = exclusion_.heldBackWithout(dead_);

    deposits_.begin(state);
    workers.forEachChunk(state.agents.count, [&](int chunk, int begin, int end) {
        Requests& requests = reports_[chunk].requests;
        requests.deaths.clear();
        requests.births.clear();
        requests.amounts = deposits_.cleared(begin, end);
        state.compiled->behaviour->react(view, rowsToWrite(state.agents, next, begin, end),
                                         requests);
        checkRequests(state, requests);
        findParents(state, begin, end, requests);
        deposits_.locate(state, chunk, begin, end);
    });
    if (!inPlace)
        takeOwnColumns(state.agents, next);
}

void Stepper::grantRequests(State& state, const Workers& workers)
{
    deposits_.addTo(state, workers);
    dead_.clear();
    for (const Report& report : reports(state)) {
        dead_.insert(dead_.end(), report.requests.deaths.begin(), report.requests.deaths.end());
        births_.conceive(state, report.requests.births);
    }
    removeRows(state, dead_);
    births_.deliver(state);
}

} // namespace volery
