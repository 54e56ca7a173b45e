#include "volery/geometry/shapes/region.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/shapes/sampling.h"
#include "volery/geometry/shapes/shape_set.h"

namespace volery {
namespace {

const World unbounded{.edges = Edges::Open};

/// A ring round an oval, at most 0.2% wider.
Ring ringRound(const Oval& oval)
{
    constexpr int sides = 64;
    constexpr double slack = 1.002;
    Ring ring(sides);
    for (int i = 0; i < sides; ++i) {
        const Vec2 spoke = direction(360.0 * i / sides) * slack;
        ring[i]
            = oval.centre + rotated({spoke.x() * oval.major, spoke.y() * oval.minor}, oval.axis);
    }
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
