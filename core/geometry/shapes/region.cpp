#include "volery/geometry/shapes/region.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/shapes/area.h"
#include "volery/geometry/shapes/shape_set.h"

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

/// Gives random numbers in [0, 1).
using Uniform = std::function<double()>;

/// Chooses among things in proportion to their weights.
class WeightedSampler {
public:
    void add(double weight) { totals_.push_back(total() + std::max(0.0, weight)); }
    void clear() { totals_.clear(); }
    double total() const { return totals_.empty() ? 0 : totals_.back(); }

    /// The index of the thing chosen; the last one if all weights are 0.
    std::size_t draw(const Uniform& uniform) const
    {
        return std::upper_bound(totals_.begin(), totals_.end() - 1, uniform() * total())
             - totals_.begin();
    }

private:
    std::vector<double> totals_;
};

/// Draws points uniformly from what rings enclose, however thin or winding that is: first x, by the
/// height that they enclose there, and then y.
class AreaSampler {
public:
    /// Each ring has the inside on its left. They may overlap. Only what is in `box` counts.
    AreaSampler(std::vector<Ring> rings, const Box& box);

    /// An overlap counts once for each ring.
    double area() const { return slabs_.total(); }

    /// Rejects some points where rings overlap, to keep the density uniform, and all if there is no
    /// area.
    std::optional<Vec2> sample(const Uniform& uniform) const;

private:
    /// The height enclosed at the two sides of a slab, between which it changes linearly.
    struct Heights {
        double left = 0;
        double right = 0;
    };

    void measure(std::size_t first, std::size_t last, Heights heights,
                 const std::vector<Area::Side>& sides);
    double sampleX(const Uniform& uniform) const;

    Area area_;
    std::vector<double> borders_; ///< Of the slabs: the x of every corner, in order.
    std::vector<Heights> heights_;
    WeightedSampler slabs_;
};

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

const World unbounded{.edges = Edges::Open};

/// A ring round an oval, at most 0.2% wider.
Ring ringRound(const Oval& oval)
{
    constexpr int sides = 64;
    constexpr double slack = 1.002;
    Ring ring(sides);
    for (int i = 0; i < sides; ++i)
        ring[i] = oval.at(direction(360.0 * i / sides) * slack);
    return ring;
}

Ring ringRound(const Capsule& capsule)
{
    const auto& [from, to, radius] = capsule;
    if (from == to)
        return ringRound(Oval{from, {1, 0}, radius, radius});
    const Vec2 ahead = unit(to - from) * radius;
    const Vec2 left = perpendicular(ahead);
    return {from - ahead - left, to + ahead - left, to + ahead + left, from - ahead + left};
}

/// Rings that cover the shape closely; none if it has no area.
std::vector<Ring> cover(const Shape& shape, const ShapeSet& set)
{
    if (const auto* box = std::get_if<Rectangle>(&shape); box && box->size.x() * box->size.y() == 0)
        return {};
    if (std::holds_alternative<Rectangle>(shape) || std::holds_alternative<Polygon>(shape))
        return oriented(rings(shape, 0));
    std::vector<Ring> result;
    for (const ShapeSet::Piece& piece : set.pieces()) {
        if (const auto* capsule = std::get_if<Capsule>(&piece.body);
            !capsule || capsule->radius > 0)
            result.push_back(
                std::visit([](const auto& body) { return ringRound(body); }, piece.body));
    }
    return result;
}

/// The strokes of a scribble overlap so much that the box round them is the closer cover.
AreaSampler samplerOver(std::vector<Ring> cover, const Box& box)
{
    AreaSampler close(std::move(cover), box);
    if (close.area() <= 2 * box.size().x() * box.size().y())
        return close;
    const auto& [low, high] = box;
    return AreaSampler({{low, {high.x(), low.y()}, high, {low.x(), high.y()}}}, box);
}

/// Draws points uniformly along a shape without area.
class LineSampler {
public:
    LineSampler(const ShapeSet& set, const Box& box)
    {
        for (const ShapeSet::Piece& piece : set.pieces()) {
            const auto& capsule = std::get<Capsule>(piece.body);
            const Vec2 way = capsule.to - capsule.from;
            if (const auto inside = box.clip(capsule.from, way)) {
                parts_.push_back(
                    {capsule.from + way * inside->begin, capsule.from + way * inside->end});
                lengths_.add(length(way) * (inside->end - inside->begin));
            }
        }
    }

    std::optional<Vec2> sample(const Uniform& uniform) const
    {
        if (parts_.empty())
            return {};
        const Capsule& part = parts_[lengths_.draw(uniform)];
        return part.from + (part.to - part.from) * uniform();
    }

private:
    std::vector<Capsule> parts_;
    WeightedSampler lengths_;
};

using Sampler = std::variant<AreaSampler, LineSampler>;

Sampler samplerFor(const Shape& shape, const ShapeSet& set, const World& world)
{
    const Box limits = world.edges == Edges::Open ? Box::everywhere() : Box{{}, flat(world.size)};
    std::vector<Ring> rings = cover(shape, set);
    if (rings.empty())
        return LineSampler(set, limits);
    return samplerOver(std::move(rings), set.index().bounds().intersected(limits));
}

std::optional<Ball> ballOf(const Shape& shape, const World& world)
{
    const auto* circle = std::get_if<Circle>(&shape);
    if (!circle || !circle->z || world.dimensions() == 2)
        return {};
    return Ball{lifted(circle->centre, *circle->z), circle->radius};
}

} // namespace

struct Region::Parts {
    Parts(const Shape& shape, const World& world)
        : set({&shape, 1}, unbounded, {})
        , sampler(samplerFor(shape, set, world))
        , ball(ballOf(shape, world))
        , top(world.size.z())
    {
        if (!ball)
            return;
        bottom = ball->centre.z() - ball->radius;
        top = ball->centre.z() + ball->radius;
        if (world.edges != Edges::Open) {
            bottom = std::max(bottom, 0.0);
            top = std::min(top, world.size.z());
        }
    }

    ShapeSet set;
    Sampler sampler;
    std::optional<Ball> ball;
    double bottom = 0; ///< The range of z to sample.
    double top = 0;
};

Region::Region(const Shape& shape, const World& world)
    : parts_(std::make_shared<Parts>(shape, world))
{
}

Region::Region(const World& world)
    : Region(Rectangle{flat(world.size) / 2, flat(world.size)}, world)
{
}

bool Region::contains(const Vec3& point) const
{
    if (const auto& ball = parts_->ball)
        return proximity(*ball, point).distance <= roundingError(*ball);
    return parts_->set.shapeAt(flat(point)).has_value();
}

std::optional<Vec3> Region::sample(const std::function<double()>& uniform) const
{
    const std::optional<Vec2> place
        = std::visit([&](const auto& sampler) { return sampler.sample(uniform); }, parts_->sampler);
    const double height = parts_->top - parts_->bottom;
    if (!place || height < 0)
        return {};
    const Vec3 point = lifted(*place, parts_->bottom + height * uniform());
    return contains(point) ? std::optional(point) : std::nullopt;
}

} // namespace volery
