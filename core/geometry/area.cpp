#include "volery/geometry/area.h"

namespace volery {
namespace {

/// An end on the line counts as below it, so that a corner is crossed once or not at all.
bool straddles(const Area::Side& side, int axis, double level)
{
    return (side.from[axis] > level) != (side.to[axis] > level);
}

} // namespace

Area::Area(const std::vector<Ring>& rings)
{
    std::vector<BoxTree::Entry> entries;
    for (const Ring& ring : rings) {
        forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
            entries.push_back({Box::between(from, to), static_cast<int>(sides_.size())});
            sides_.push_back({from, to});
        });
    }
    tree_ = BoxTree(std::move(entries));
}

bool Area::contains(const Vec2& point) const
{
    const Box rightward{point, {Box::endless, point.y()}};
    bool inside = false;
    tree_.any([&](const Box& box) { return box.overlaps(rightward); },
              [&](int item) {
                  const Side& side = sides_[item];
                  if (straddles(side, 1, point.y()) && side.across(1, point.y()) > point.x())
                      inside = !inside;
                  return false;
              });
    return inside;
}

std::span<const Area::Crossing> Area::crossings(int axis, double level) const
{
    thread_local std::vector<Crossing> found;
    found.clear();
    tree_.any([&](const Box& box) { return box.low[axis] <= level && level < box.high[axis]; },
              [&](int item) {
                  const Side& side = sides_[item];
                  found.push_back({side.across(axis, level), side.to[axis] > level ? 1 : -1});
                  return false;
              });
    std::sort(found.begin(), found.end());
    return found;
}

} // namespace volery
