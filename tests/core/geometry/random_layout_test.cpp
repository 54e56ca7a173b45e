#include "support.h"

#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numeric>

namespace volery {
namespace {

Chance anyDice()
{
    return Chance(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
}

bool isInWorld(const World& world, const Vec3& point)
{
    for (int axis = 0; axis < world.dimensions() && world.edges != Edges::Open; ++axis) {
        if (point[axis] < 0 || point[axis] >= world.span()[axis])
            return false;
    }
    return true;
}

bool isFree(const Layout& layout, Vec3 point, int group)
{
    const Vec3 middle = widened(layout.world.span()) / 2;
    if (layout.world.edges == Edges::Wrap)
        point = middle + layout.world.offset(middle, point);
    return isInWorld(layout.world, point) && !isInSolid(layout, point, group);
}

RC_GTEST_PROP(RandomLayouts, AreFreeJustWhereNothingIsSolid, ())
{
    Chance dice = anyDice();
    const Terrain terrain(dice.layout());
    for (int i = 0; i < 300; ++i) {
        const Vec3f position = dice.pointIn(terrain.layout().world);
        RC_ASSERT(terrain.isFree(position, 0) == isFree(terrain.layout(), widened(position), 0));
    }
}

RC_GTEST_PROP(RandomLayouts, NeverLetAnAgentEndInASolid, ())
{
    Chance dice = anyDice();
    const Layout layout = dice.layout();
    const Terrain terrain(layout);
    for (int agent = 0; agent < 10; ++agent) {
        const int group = agent % 2;
        const auto start = terrain.nearestFree(dice.pointIn(layout.world), group);
        RC_PRE(start.has_value());
        Travel end{*start};
        Vec3f velocity;
        for (int step = 0; step < 100 && end.fate == Travel::Fate::Alive; ++step) {
            RC_ASSERT(isInWorld(layout.world, widened(end.position)));
            RC_ASSERT(!isInSolid(layout, widened(end.position), group));
            RC_ASSERT(terrain.isFree(end.position, group));
            if (step % 5 == 0)
                velocity
                    = dice.velocity(std::pow(10, dice.between(-1, 2.5)), layout.world.dimensions());
            end = terrain.move(end.position, velocity, 0.5F, group);
            const double kept = length(widened(end.velocity)) / length(widened(velocity));
            RC_ASSERT(kept < 1 + 1e-6);
            RC_ASSERT(layout.contact == Contact::Slide || kept > 1 - 1e-6);
        }
    }
}

RC_GTEST_PROP(RandomLayouts, HaveNoFreePointNearerThanTheNearest, ())
{
    Chance dice = anyDice();
    const Layout layout = dice.layout();
    const Terrain terrain(layout);
    for (int i = 0; i < 20; ++i) {
        const Vec3f start = dice.pointIn(layout.world);
        const auto end = terrain.nearestFree(start, 0);
        RC_PRE(end.has_value());
        RC_ASSERT(isFree(layout, widened(*end), 0));
        const double distance = length(layout.world.offset(widened(start), widened(*end))) - 1e-3;
        for (int probe = 0; probe < 400 && distance > 0; ++probe) {
            const double reach = distance * (probe % 2 == 0 ? 1 : dice.uniform());
            const Vec3 way = widened(dice.velocity(reach, layout.world.dimensions()));
            RC_ASSERT(!isFree(layout, widened(start) + way, 0));
        }
    }
}

/// Each of these is in one piece, so its closest point is all that matters.
std::vector<Shape> separateShapes(Chance& dice)
{
    std::vector<Shape> shapes;
    for (const double x : {13, 38, 63, 87}) {
        for (const double y : {13, 38, 63, 87}) {
            const Shape shape = dice.shape({x, y}, 10);
            if (!std::holds_alternative<Doorway>(shape) && dice.below(3) > 0)
                shapes.push_back(shape);
        }
    }
    return shapes;
}

/// From the closest point of `wall`, or of its copies if the edges wrap.
Vec2 offsetFrom(const Shape& wall, const Vec2& point, Edges edges)
{
    Vec2 best = point - closestPoint(wall, point);
    for (const double x : {-100, 0, 100}) {
        for (const double y : {-100, 0, 100}) {
            const Vec2 image = point + Vec2{x, y};
            const Vec2 offset = edges == Edges::Wrap ? image - closestPoint(wall, image) : best;
            best = length(offset) < length(best) ? offset : best;
        }
    }
    return best;
}

Vec2 pushAlong(const Vec2& offset, double range)
{
    return unit(offset) * std::max(0.0, 1 - length(offset) / range);
}

RC_GTEST_PROP(RandomLayouts, PushAsTheSumOverSeparateWalls, ())
{
    Chance dice = anyDice();
    const Layout layout = layoutOf(static_cast<Edges>(dice.below(4)), separateShapes(dice));
    const Terrain terrain(layout);
    for (int i = 0; i < 10; ++i) {
        const Vec3f position = dice.pointIn(layout.world);
        const Vec2 p = flat(widened(position));
        const double range = dice.between(1, 130);
        if (isInSolid(layout, lifted(p), 0))
            continue;
        Vec2 expected;
        for (const Shape& wall : layout.walls)
            expected += pushAlong(offsetFrom(wall, p, layout.world.edges), range);
        if (layout.world.edges == Edges::Reflect)
            expected += pushAlong(p - closestPoint(Rectangle{{50, 50}, {100, 100}}, p), range);
        RC_ASSERT(length(flat(terrain.push(position, range)) - expected) < 1e-5);
    }
}

/// For each disc, the lowest number among those that it is joined to.
std::vector<int> chainsOf(const std::vector<Circle>& discs)
{
    std::vector<int> chain(discs.size());
    std::iota(chain.begin(), chain.end(), 0);
    for (std::size_t a = 0; a < discs.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const auto [lower, higher] = std::minmax({chain[a], chain[b]});
            if (length(discs[a].centre - discs[b].centre) <= discs[a].radius + discs[b].radius)
                std::replace(chain.begin(), chain.end(), higher, lower);
        }
    }
    return chain;
}

RC_GTEST_PROP(RandomLayouts, PushOnceForEachChainOfWalls, ())
{
    Chance dice = anyDice();
    std::vector<Circle> discs(150);
    Layout layout = layoutOf(Edges::Open, {});
    for (Circle& disc : discs) {
        disc = {flat(widened(dice.pointIn(layout.world))), dice.between(1, 6)};
        const Shape asEllipse = Ellipse{disc.centre, Vec2{2, 2} * disc.radius, dice.between(0, 90)};
        layout.walls.push_back(dice.below(2) == 0 ? asEllipse : disc);
    }
    const std::vector<int> chain = chainsOf(discs);
    const Terrain terrain(layout);
    for (int i = 0; i < 20; ++i) {
        const Vec3f position = dice.pointIn(layout.world);
        const Vec2 p = flat(widened(position));
        if (isInSolid(layout, lifted(p), 0))
            continue;
        std::vector<Vec2> strongest(discs.size());
        for (std::size_t disc = 0; disc < discs.size(); ++disc) {
            const Vec2 push = pushAlong(p - closestPoint(discs[disc], p), 30);
            if (length(push) > length(strongest[chain[disc]]))
                strongest[chain[disc]] = push;
        }
        const Vec2 expected = std::accumulate(strongest.begin(), strongest.end(), Vec2{});
        RC_ASSERT(length(flat(terrain.push(position, 30)) - expected) < 1e-6);
    }
}

} // namespace
} // namespace volery
