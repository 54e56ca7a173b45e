#include "widgets/scene/tails.h"

#include <QHash>

#include <algorithm>
#include <ranges>

namespace volery {

namespace {

/// Whether the agent is so fast that the short way round a wrapped world may not be the way it
/// came.
bool mayHaveLapped(const State& state, int row, std::int64_t steps)
{
    const World& world = state.scenario->world;
    const double travel
        = length(widened(state.agents.velocity[row])) * state.scenario->dt * double(steps);
    for (int axis = 0; world.edges == Edges::Wrap && axis < world.dimensions(); ++axis) {
        if (travel > world.size[axis] / 2)
            return true;
    }
    return false;
}

} // namespace

Tails::Tails(const State& state, const TailHistory& tailHistory, std::int64_t steps)
{
    if (steps == 0 || tailHistory.empty())
        return;
    const World& world = state.scenario->world;
    points_.resize(state.agents.count);
    QHash<AgentId, int> growing;
    growing.reserve(state.agents.count);
    for (int row = 0; row < state.agents.count; ++row)
        growing.insert(state.agents.id[row], row);

    std::int64_t later = state.step;
    for (const auto& prints : std::views::reverse(tailHistory)) {
        if (prints->world != world || later <= state.step - steps)
            break;
        if (prints->step >= later)
            continue;
        // The last piece is cut to length, so that the tail does not twitch as footprints expire.
        const std::int64_t end = std::max(prints->step, state.step - steps);
        const double share = double(later - end) / double(later - prints->step);
        for (std::size_t index = 0; index < prints->ids.size(); ++index) {
            const int row = growing.value(prints->ids[index], -1);
            if (row < 0 || mayHaveLapped(state, row, later - prints->step)) {
                growing.remove(prints->ids[index]);
                continue;
            }
            std::vector<Point>& tail = points_[row];
            if (tail.empty()) {
                tail.reserve(tailHistory.size() + 1);
                tail.push_back({state.position(row)});
            }
            const Vec3 from = tail.back().position;
            const Vec3 way = world.offset(from, prints->origin + widened(prints->positions[index]));
            tail.push_back({from + way * share, double(state.step - end) / double(steps)});
        }
        later = end;
    }
}

} // namespace volery
