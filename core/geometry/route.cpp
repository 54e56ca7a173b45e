#include "volery/geometry/route.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/edges.h"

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

Route::Route(std::shared_ptr<const Roadmap> map, const Vec2& goal)
    : map_(std::move(map))
    , goal_(placeInWorld(map_->solids().world(), goal))
    , onward_(map_->corners().size())
    , glimpses_(map_->partition().cells().size())
{
    const Roadmap::Outlook outlook = map_->outlookFrom(goal_);
    for (const auto& [cell, period] : outlook.cells)
        glimpses_[cell] |= 1U << period;
    spreadFrom(outlook);
}

/// Dijkstra's algorithm.
void Route::spreadFrom(const Roadmap::Outlook& outlook)
{
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    std::vector<double> lengths(onward_.size(), Box::endless); // apart, to stay in the cache
    const auto offer = [&](std::span<const Roadmap::Link> links, const Vec2& to, double rest) {
        for (const Roadmap::Link& link : links) {
            const double whole = link.length + rest;
            if (whole < lengths[link.corner]) {
                lengths[link.corner] = whole;
                onward_[link.corner].leg
                    = to - map_->shift(link.period); // from the origin, for now
                frontier.emplace(whole, link.corner);
            }
        }
    };
    offer(outlook.corners, goal_, 0);
    while (!frontier.empty()) {
        const auto [rest, corner] = frontier.top();
        frontier.pop();
        if (rest == lengths[corner])
            offer(map_->linksTo(corner), map_->corners()[corner].position, rest);
    }
    for (std::size_t corner = 0; corner < onward_.size(); ++corner)
        onward_[corner] = {onward_[corner].leg - map_->corners()[corner].position, lengths[corner]};
}

std::optional<Route::Way> Route::from(const Vec2& point, double lean) const
{
    const Roadmap& map = *map_;
    const int cell = map.partition().cellAt(point);
    const Vec2 direct = flat(map.solids().world().offset(lifted(point), lifted(goal_)));
    if (glimpses_[cell] != 0 && map.isClearUpTo(point, direct))
        return Way{unit(direct), length(direct), true};

    const auto offsetTo = [&](int corner, int period) {
        return (corner < 0 ? goal_ : map.corners()[corner].position) - map.shift(period) - point;
    };
    const Vec2 favoured = perpendicular(unit(direct)) * (8 * lean * (berth(point) + berth(goal_)));
    thread_local std::vector<Candidate> candidates; // kept, so that steps do not allocate
    candidates.clear();
    const auto consider = [&](int corner, int period, const Vec2& offset, double rest) {
        if (const double leg = length(offset); leg > 0)
            candidates.push_back({leg + rest - dot(favoured, offset) / leg, corner, period});
    };

    for (int period = 0; map.periods() > 1 && period < map.periods(); ++period) {
        if ((glimpses_[cell] >> period & 1U) != 0)
            consider(-1, period, offsetTo(-1, period), 0);
    }
    for (const auto& [number, period] : map.seenFrom(cell)) {
        const Corner& corner = map.corners()[number];
        const Vec2 offset = offsetTo(number, period);
        if (onward_[number].length < Box::endless
            && (corner.isGrazedBy(offset) || corner.isBeside(offset)))
            consider(number, period, offset, onward_[number].length);
    }

    std::ranges::make_heap(candidates, std::greater());
    for (; !candidates.empty(); candidates.pop_back()) {
        std::ranges::pop_heap(candidates, std::greater());
        const int corner = candidates.back().corner;
        const Vec2 offset = offsetTo(corner, candidates.back().period);
        if (corner < 0 && map.isClearUpTo(point, offset))
            return Way{unit(offset), length(offset)};
        if (corner >= 0 && !map.partition().cells()[cell].blocks(point, offset)
            && map.isClear(point, offset))
            return wayBy(corner, point, offset);
    }
    return std::nullopt;
}

/// A round wall is passed along its true tangent, so that where its corners lie does not show.
Route::Way Route::wayBy(int number, const Vec2& point, const Vec2& offset) const
{
    const Corner& corner = map_->corners()[number];
    const auto& [leg, rest] = onward_[number];
    if (!corner.curve)
        return {unit(offset), length(offset) + rest};
    const auto& [centre, axis, major, minor] = *corner.curve;
    const double side = cross(leg, centre - corner.position) < 0 ? -1 : 1;

    // In units of its radii, the wall is the unit circle.
    const Vec2 fromCentre = corner.position - offset - centre;
    const Vec2 place{dot(axis, fromCentre) / major, cross(axis, fromCentre) / minor};
    const double ahead = std::sqrt(std::max(0.0, dot(place, place) - 1));
    const Vec2 scaled = (perpendicular(place) * side - place * ahead) / dot(place, place);
    const Vec2 tangent = rotated({scaled.x() * major, scaled.y() * minor}, axis);

    // From between the wall and its corner, the corner may already lie behind.
    const bool isPassed = corner.isBeside(offset) && dot(offset, leg) < 0;
    return {unit(map_->isClear(point, tangent * ahead) ? tangent : offset),
            isPassed ? length(offset + leg) + rest - length(leg) : length(offset) + rest};
}

} // namespace volery
