#include "volery/engine/exclusion.h"

#include "volery/engine/placement.h"

#include <atomic>
#include <limits>

namespace volery {
namespace {

// Tickets lie between these two.
constexpr std::uint64_t occupied = 0;
constexpr std::uint64_t unclaimed = std::numeric_limits<std::uint64_t>::max();

/// Random in its upper half; the id below makes it unique.
std::uint64_t ticketOf(std::uint64_t key, AgentId id)
{
    const std::uint64_t priority = threefry(key, id, AgentId{0})[0] / 2 + 1;
    return priority << 32 | id;
}

void holdBack(const State& state, const Dice& dice, Agents& next, int row)
{
    Draws draws(dice, state.agents.id[row], "held back");
    const Vec3 heading = randomDirection(state.agents.dimensions, draws);
    next.position.set(row, state.agents.position[row]);
    if (state.agents.remainders && next.remainders)
        next.remainders->position.set(row, state.agents.remainders->position[row]);
    next.velocity.set(row, rounded(heading * length(widened(next.velocity[row]))));
    next.heading.set(row, rounded(heading));
}

} // namespace

void Exclusion::settle(const State& state, Agents& next, std::span<const int> dead,
                       const Workers& workers)
{
    const FieldGrid& grid = *state.compiled->exclusiveGrid();
    const Agents& agents = state.agents;
    const Dice dice(state.scenario->seed, state.step);
    const std::uint64_t key = dice.key("contest");
    claims_.resize(grid.cellCount(), unclaimed);
    moves_.resize(agents.count);
    heldBack_.resize(agents.count);

    const auto forEachRow = [&](const auto& work) {
        workers.forEachChunk(agents.count, [&](int /*chunk*/, int begin, int end) {
            for (int row = begin; row < end; ++row)
                work(row, moves_[row]);
        });
    };
    const auto cellOf = [&](const Agents& of, int row) {
        return grid.cellUnder(of.position.axes[0][row], of.position.axes[1][row]);
    };

    forEachRow([&](int row, Move& move) {
        move = {cellOf(agents, row), cellOf(next, row), ticketOf(key, agents.id[row])};
        if (move.to == move.from || std::ranges::binary_search(dead, row))
            move.to = -1;
        claim(move.from, occupied);
        claim(move.to, move.ticket);
    });
    forEachRow([&](int row, const Move& move) {
        heldBack_[row] = move.to >= 0 && claims_[move.to] != move.ticket ? 1 : 0;
        if (heldBack_[row] != 0)
            holdBack(state, dice, next, row);
    });
    forEachRow([&](int /*row*/, const Move& move) {
        for (const int cell : {move.from, move.to}) {
            if (cell >= 0)
                std::atomic_ref(claims_[cell]).store(unclaimed, std::memory_order_relaxed);
        }
    });
}

const std::uint8_t* Exclusion::heldBackWithout(std::span<const int> dead)
{
    closeUp(heldBack_, dead, static_cast<int>(heldBack_.size()));
    return heldBack_.data();
}

/// The lowest ticket stays, in whichever order the claims come.
void Exclusion::claim(int cell, std::uint64_t ticket)
{
    if (cell < 0)
        return;
    const std::atomic_ref best(claims_[cell]);
    if (ticket == occupied) {
        best.store(occupied, std::memory_order_relaxed);
        return;
    }
    std::uint64_t seen = best.load(std::memory_order_relaxed);
    while (ticket < seen && !best.compare_exchange_weak(seen, ticket, std::memory_order_relaxed)) {
    }
}

void Vacancies::survey(const State& state)
{
    grid_ = state.compiled->exclusiveGrid();
    if (grid_ == nullptr)
        return;
    taken_.assign(grid_->cellCount(), false);
    for (int row = 0; row < state.agents.count; ++row)
        take(state.agents.position[row]);
}

bool Vacancies::has(const Vec3f& position) const
{
    const int cell = cellUnder(position);
    return cell < 0 || !taken_[cell];
}

bool Vacancies::take(const Vec3f& position)
{
    const bool vacant = has(position);
    if (const int cell = cellUnder(position); cell >= 0)
        taken_[cell] = true;
    return vacant;
}

int Vacancies::cellUnder(const Vec3f& position) const
{
    return grid_ == nullptr ? -1 : grid_->cellUnder(position.x(), position.y());
}

} // namespace volery
