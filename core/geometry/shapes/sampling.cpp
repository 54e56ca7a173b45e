#include "volery/geometry/shapes/sampling.h"

namespace volery {
namespace {

/// Sutherland and Hodgman's clipping: keeps what is at `level` on `axis` or on the `side` of it.
Ring keepSide(const Ring& ring, int axis, double level, double side)
{
    const auto isKept = [&](const Vec2& point) { return (point[axis] - level) * side >= 0; };
    Ring kept;
    forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
        if (isKept(from))
            kept.push_back(from);
        if (isKept(from) != isKept(to)) {
            const double across = Area::Side{from, to}.across(axis, level);
            kept.push_back(axis == 0 ? Vec2{level, across} : Vec2{across, level});
        }
    });
    return kept;
}

std::vector<Ring> clipped(std::vector<Ring> rings, const Box& box)
{
    for (Ring& ring : rings) {
        for (int axis = 0; axis < 2; ++axis)
            ring = keepSide(keepSide(ring, axis, box.low[axis], 1), axis, box.high[axis], -1);
    }
    return rings;
}

} // namespace

AreaSampler::AreaSampler(std::vector<Ring> rings, const Box& box)
    : area_(clipped(std::move(rings), box))
{
    for (const Area::Side& side : area_.sides())
        borders_.push_back(side.from.x());
    std::sort(borders_.begin(), borders_.end());
    borders_.erase(std::unique(borders_.begin(), borders_.end()), borders_.end());
    if (borders_.size() > 1)
        measure(0, borders_.size() - 1, {}, area_.sides());
}

/// Adds the slabs between two borders. A side that spans them all is counted here, once, and the
/// others are handed down to each half, which keeps the whole to O(n log n).
void AreaSampler::measure(std::size_t first, std::size_t last, Heights heights,
                          const std::vector<Area::Side>& sides)
{
    const double left = borders_[first];
    const double right = borders_[last];
    std::vector<Area::Side> partial;
    for (const Area::Side& side : sides) {
        const auto [low, high] = std::minmax(side.from.x(), side.to.x());
        if (low <= left && right <= high) {
            const double sign = side.to.x() < side.from.x() ? 1 : -1;
            heights.left += sign * side.across(0, left);
            heights.right += sign * side.across(0, right);
        } else if (low < right && left < high) {
            partial.push_back(side);
        }
    }
    if (last - first == 1) {
        heights_.push_back(heights);
        slabs_.add((right - left) * (heights.left + heights.right) / 2);
        return;
    }
    const std::size_t middle = (first + last) / 2;
    const double share = (borders_[middle] - left) / (right - left);
    const double between = heights.left + share * (heights.right - heights.left);
    measure(first, middle, {heights.left, between}, partial);
    measure(middle, last, {between, heights.right}, partial);
}

double AreaSampler::sampleX(const Uniform& uniform) const
{
    const std::size_t slab = slabs_.draw(uniform);
    const auto [left, right] = heights_[slab];
    // A point of the rectangle of both heights is in the slab, or in its copy turned half round.
    double share = uniform();
    if (uniform() * (left + right) > left + share * (right - left))
        share = 1 - share;
    return borders_[slab] + share * (borders_[slab + 1] - borders_[slab]);
}

std::optional<Vec2> AreaSampler::sample(const Uniform& uniform) const
{
    if (area() <= 0)
        return {};
    const double x = sampleX(uniform);
    const std::span<const Area::Crossing> crossings = area_.crossings(0, x);
    thread_local WeightedSampler gaps;
    thread_local std::vector<int> depths;
    gaps.clear();
    depths.clear();
    for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
        depths.push_back((i > 0 ? depths.back() : 0) + crossings[i].sense);
        gaps.add(depths.back() * (crossings[i + 1].across - crossings[i].across));
    }
    if (gaps.total() <= 0)
        return {};
    const std::size_t gap = gaps.draw(uniform);
    if (uniform() * depths[gap] >= 1)
        return {};
    const double low = crossings[gap].across;
    return Vec2{x, low + uniform() * (crossings[gap + 1].across - low)};
}

} // namespace volery
