#include "volery/geometry/navigation/route.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/navigation/amended_graph.h"

#include <queue>

namespace volery {
namespace {

/// Somewhere to head for first, if it proves to be in sight.
struct Candidate {
    double cost = 0;
    int corner = 0; ///< -1 for the goal.
    int period = 0;

    auto operator<=>(const Candidate&) const = default;
};

Vec2 placeInWorld(const World& world, const Vec2& goal)
{
    const Vec2 point = flat(wrapped(world, lifted(goal)));
    const Box inside = footprint(world);
    return Vec2::of(
        [&](int axis) { return std::clamp(point[axis], inside.low[axis], inside.high[axis]); });
}

} // namespace

Route::Route(std::shared_ptr<const AmendedGraph> graph, const Vec2& goal)
    : graph_(std::move(graph))
    , goal_(placeInWorld(graph_->solids().world(), goal))
    , onward_(graph_->cornerCount())
    , visibleCells_(graph_->base().partition().cells().size())
{
    const VisibilityGraph::VisibleSet visible = graph_->visibleFrom(goal_);
    for (const auto& [cell, period] : visible.cells)
        visibleCells_[cell] |= 1U << period;
    spreadFrom(visible);
}

/// Dijkstra's algorithm. A link that an added wall may block is tested only if it would shorten a
/// way, which few do.
void Route::spreadFrom(const VisibilityGraph::VisibleSet& visible)
{
    const AmendedGraph& graph = *graph_;
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    std::vector<double> lengths(onward_.size(), Box::endless); // apart, to stay in the cache
    const auto offer = [&](const AmendedGraph::Links& links, const Vec2& to, double rest) {
        for (const VisibilityGraph::Link& link : links.list) {
            const double whole = link.length + rest;
            if (!(whole < lengths[link.corner]))
                continue;
            const Vec2& from = graph.corner(link.corner).position;
            const Vec2 leg = to - graph.base().shift(link.period) - from;
            if (links.mayBlock == nullptr || isClear(*links.mayBlock, from, leg)) {
                lengths[link.corner] = whole;
                onward_[link.corner] = {leg, whole};
                frontier.emplace(whole, link.corner);
            }
        }
    };
    offer({visible.corners}, goal_, 0);
    while (!frontier.empty()) {
        const auto [rest, corner] = frontier.top();
        frontier.pop();
        if (rest != lengths[corner])
            continue;
        for (const AmendedGraph::Links& links : graph.linksTo(corner))
            offer(links, graph.corner(corner).position, rest);
    }
}

std::optional<Route::Way> Route::from(const Vec2& point, double lean, double limit) const
{
    const AmendedGraph& graph = *graph_;
    const VisibilityGraph& base = graph.base();
    const Solids& solids = graph.solids();
    const int cell = base.partition().cellAt(point);
    const Vec2 direct = flat(solids.world().offset(lifted(point), lifted(goal_)));
    if (visibleCells_[cell] != 0 && isClearUpTo(solids, point, direct))
        return Way{unit(direct), length(direct), true, length(direct)};

    const auto offsetTo = [&](int corner, int period) {
        return (corner < 0 ? goal_ : graph.corner(corner).position) - base.shift(period) - point;
    };
    const Vec2 favoured
        = perpendicular(unit(direct)) * (8 * lean * (standoff(point) + standoff(goal_)));
    thread_local std::vector<Candidate> candidates; // kept, so that steps do not allocate
    candidates.clear();
    const auto consider = [&](int corner, int period, const Vec2& offset, double rest) {
        if (const double leg = length(offset); leg > 0 && leg + rest <= limit)
            candidates.push_back({leg + rest - dot(favoured, offset) / leg, corner, period});
    };

    for (int period = 0; base.periods() > 1 && period < base.periods(); ++period) {
        if ((visibleCells_[cell] >> period & 1U) != 0)
            consider(-1, period, offsetTo(-1, period), 0);
    }
    for (const std::span<const VisibilityGraph::VisibleCorner> seen : graph.seenFrom(cell)) {
        for (const auto& [number, period] : seen) {
            const Corner& corner = graph.corner(number);
            const Vec2 offset = offsetTo(number, period);
            if (onward_[number].length < limit
                && (corner.isGrazedBy(offset) || corner.isBeside(offset)))
                consider(number, period, offset, onward_[number].length);
        }
    }

    std::ranges::make_heap(candidates, std::greater());
    for (; !candidates.empty(); candidates.pop_back()) {
        std::ranges::pop_heap(candidates, std::greater());
        const int corner = candidates.back().corner;
        const Vec2 offset = offsetTo(corner, candidates.back().period);
        if (corner < 0 && isClearUpTo(solids, point, offset))
            return Way{unit(offset), length(offset), false, length(offset)};
        if (corner >= 0 && !base.partition().cells()[cell].blocks(point, offset)
            && isClear(solids, point, offset))
            return wayBy(corner, point, offset);
    }
    return std::nullopt;
}

/// A round wall is passed along its true tangent, so that where its corners lie does not show.
Route::Way Route::wayBy(int number, const Vec2& point, const Vec2& offset) const
{
    const Corner& corner = graph_->corner(number);
    const auto& [leg, rest] = onward_[number];
    if (length(offset) < corner.standoff / 4) // it is on the corner, but for rounding
        return {unit(offset + leg), rest, false, length(offset + leg)};
    if (!corner.curve)
        return {unit(offset), length(offset) + rest, false, length(offset)};
    const auto& [centre, axis, major, minor] = *corner.curve;
    const double side = cross(leg, centre - corner.position) < 0 ? -1 : 1;

    // In units of its radii, the wall is the unit circle.
    const Vec2 fromCentre = corner.position - offset - centre;
    const Vec2 place{dot(axis, fromCentre) / major, cross(axis, fromCentre) / minor};
    const double ahead = std::sqrt(std::max(0.0, dot(place, place) - 1));
    const Vec2 scaled = (perpendicular(place) * side - place * ahead) / dot(place, place);
    const Vec2 tangent = corner.curve->offset(scaled);

    // From between the wall and its corner, the corner may already lie behind.
    const bool isPassed = corner.isBeside(offset) && dot(offset, leg) < 0;
    const bool isTangentClear = isClear(graph_->solids(), point, tangent * ahead);
    return {unit(isTangentClear ? tangent : offset),
            isPassed ? length(offset + leg) + rest - length(leg) : length(offset) + rest, false,
            length(isTangentClear ? tangent * ahead : offset)};
}

} // namespace volery
