// Each quick way to an answer, against the plain one.

#include "graphs.h"
#include "plain_geometry.h"
#include "volery/behaviour/wall_push.h"
#include "volery/behaviour/wall_sight.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/walls/collision.h"
#include "volery/geometry/walls/components.h"
#include "volery/geometry/walls/covered_pieces.h"
#include "volery/geometry/walls/eviction.h"
#include "volery/geometry/walls/layout_changes.h"
#include "volery/geometry/walls/wall_mask.h"

namespace volery {
namespace {

constexpr int seeds = 150;

/// Sparse or crowded, and at times measured from elsewhere, so that floats are coarse.
Layout anyLayout(Chance& chance)
{
    Layout layout = chance.below(2) == 0 ? chance.layout() : chance.crowdedLayout();
    if (layout.world.edges == Edges::Open && chance.below(2) == 0)
        layout.origin = {-4096, 1024, 0};
    return layout;
}

/// Often on a grid, where walls tie, or just off a wall.
std::optional<Vec3f> anyFreePoint(const Terrain& terrain, Chance& chance, const Vec3f& near,
                                  double spread)
{
    Vec3f point
        = near + chance.velocity(chance.between(0, spread), terrain.layout().world.dimensions());
    if (chance.below(4) == 0)
        point = Vec3f::of([&](int axis) { return std::round(point[axis] * 2) / 2; });
    return terrain.nearestFree(point, 0);
}

Vec3f anyPoint(const Layout& layout, Chance& chance)
{
    return rounded(widened(chance.pointIn(layout.world)) - layout.origin);
}

struct Probe {
    Vec3f position;
    float range = 0;
};

std::vector<Vec3f> pushesInLanes(const Terrain& terrain, std::span<const Probe> probes)
{
    const auto count = static_cast<int>(probes.size());
    const auto position = LaneVector<3>::of([&](int axis) {
        return gathered(count, [&](int lane) { return probes[lane].position[axis]; });
    });
    const Lanes range = gathered(count, [&](int lane) { return probes[lane].range; });
    const LaneVector<2> planar{position.x(), position.y()};
    LaneVector<3> push = zeroVector<3>();
    if (terrain.layout().world.dimensions() == 3)
        push = detail::wallPush(terrain, position, range, count);
    else
        std::ranges::copy(detail::wallPush(terrain, planar, range, count).components,
                          push.components.begin());

    std::vector<Vec3f> pushes(count);
    for (int lane = 0; lane < count; ++lane)
        pushes[lane] = Vec3f::of([&](int axis) { return unpacked(push[axis])[lane]; });
    return pushes;
}

TEST(PushInLanes, IsTheExactOneButForRoundingWhateverItsLaneMates)
{
    int pushed = 0;
    int inFloats = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        Chance chance(seed);
        const Terrain terrain(anyLayout(chance));
        for (int batch = 0; batch < 60; ++batch) {
            const Vec3f middle = anyPoint(terrain.layout(), chance);
            const double spread = std::pow(10, chance.between(0, 2));
            std::vector<Probe> probes;
            for (int lane = 0; lane < laneCount; ++lane) {
                if (const auto point = anyFreePoint(terrain, chance, middle, spread))
                    probes.push_back(
                        {*point, static_cast<float>(std::pow(7, chance.between(0, 2)))});
            }
            const std::vector<Vec3f> pushes = pushesInLanes(terrain, probes);
            for (std::size_t lane = 0; lane < probes.size(); ++lane) {
                const Vec3 exact = terrain.push(probes[lane].position, probes[lane].range);
                ASSERT_TRUE(isCloseTo(pushes[lane], exact, 5e-5)) << "seed " << seed;
                ASSERT_EQ(pushes[lane], pushesInLanes(terrain, {&probes[lane], 1}).front())
                    << "seed " << seed;
                pushed += exact != Vec3{} ? 1 : 0;
                inFloats += pushes[lane] != rounded(exact) ? 1 : 0;
            }
        }
    }
    EXPECT_GT(inFloats, pushed / 5);
}

TEST(PushInLanes, FavoursNoSideInATie)
{
    const Terrain room(
        layoutOf(Edges::Wrap, {Line{{{40, 40}, {60, 40}, {60, 60}, {40, 60}}, 0, true}}));
    const std::array<Probe, 3> probes{{{{50, 50, 0}, 20}, {{45, 45, 0}, 20}, {{45, 50, 0}, 20}}};
    EXPECT_EQ(pushesInLanes(room, probes),
              (std::vector<Vec3f>{{}, {0.375, 0.375, 0}, {0.75, 0, 0}}));
}

TEST(SightInLanes, IsBlockedJustWhereTheExactSightIs)
{
    std::array<int, 2> answers{};
    for (int seed = 0; seed < seeds; ++seed) {
        Chance chance(seed);
        const Terrain terrain(anyLayout(chance));
        const World& world = terrain.layout().world;
        for (int batch = 0; batch < 20; ++batch) {
            const Vec3f middle = anyPoint(terrain.layout(), chance);
            const double range = std::pow(7, chance.between(0.5, 2));
            std::array<Vec3f, 16> agents;
            for (Vec3f& agent : agents)
                agent = anyFreePoint(terrain, chance, middle, range).value_or(middle);
            const auto inLanes = [](const auto& vector) {
                return LaneVector<3>::of([&](int axis) {
                    return gathered(laneCount, [&](int lane) { return vector(lane)[axis]; });
                });
            };
            const detail::WallSight<3> sight(terrain,
                                             inLanes([&](int lane) { return agents[lane]; }),
                                             Lanes(static_cast<float>(range)), laneCount);
            for (const Vec3f& other : agents) {
                const auto wayFrom = [&](int lane) {
                    return rounded(world.offset(widened(agents[lane]), widened(other)));
                };
                const unsigned blocked
                    = detail::bitsOf(sight.isBlocked(inLanes(wayFrom), Mask(true)));
                for (int lane = 0; lane < laneCount; ++lane) {
                    if (length(widened(wayFrom(lane))) >= range || !terrain.isFree(agents[lane], 0))
                        continue;
                    const bool exact = terrain.blocksSight(agents[lane], wayFrom(lane));
                    ASSERT_EQ((blocked >> lane & 1) != 0, exact) << "seed " << seed;
                    ASSERT_TRUE(sight.mayBeBlocked() || !exact) << "seed " << seed;
                    ++answers[exact ? 1 : 0];
                }
            }
        }
    }
    EXPECT_GT(std::min(answers[0], answers[1]), 10'000);
}

TEST(Area, OfManySidesContainsWhatItsWindingNumberSays)
{
    Chance chance(1);
    for (int round = 0; round < 30; ++round) {
        std::vector<Vec2> star(65 + chance.below(900));
        const double roughness = std::pow(10, chance.between(-2, 0));
        for (std::size_t index = 0; index < star.size(); ++index)
            star[index]
                = polar(50 - 45 * roughness * chance.uniform(),
                        360.0 * static_cast<double>(index) / static_cast<double>(star.size()));
        const std::vector<Vec2> hole = regularPolygon({}, 4, 9);
        const Area area({star, hole});
        for (int probe = 0; probe < 1000; ++probe) {
            const double level
                = probe % 2 == 0 ? chance.between(-55, 55) : star[probe % star.size()].y();
            const Vec2 point{chance.between(-55, 55), level};
            ASSERT_EQ(area.contains(point), isInPolygon(star, point) && !isInPolygon(hole, point));
        }
    }
}

TEST(WallMask, ClearsOnlyStepsThatMeetNoWall)
{
    int steps = 0;
    int cleared = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        Chance chance(seed);
        Layout layout = anyLayout(chance);
        layout.obstacles.clear();
        const Terrain terrain(layout);
        const WallMask& mask = terrain.wallMask();
        for (int step = 0; step < 300; ++step, ++steps) {
            const auto from = anyFreePoint(terrain, chance, anyPoint(layout, chance), 0);
            const Vec3f velocity = chance.velocity(std::pow(10, chance.between(-3, 1.5)), 2);
            const Vec3f to = from.value_or(Vec3f{}) + velocity;
            const bool staysIn = to.x() >= 0 && to.y() >= 0 && to.x() < layout.world.span().x()
                              && to.y() < layout.world.span().y();
            if (!from || !(staysIn || layout.world.edges == Edges::Open))
                continue;
            const Travel exact = traceCollisions({*from, to, velocity}, terrain.solids(),
                                                 terrain.exits(), layout.contact);
            const Travel travel = terrain.move(*from, velocity, 1, 0);
            ASSERT_EQ(std::pair(travel.position, travel.velocity),
                      std::pair(exact.position, exact.velocity))
                << "seed " << seed;
            if (mask.mayHinder(mask.grid().windowBetween({from->x(), from->y()}, {to.x(), to.y()})))
                continue;
            ++cleared;
            ASSERT_EQ(std::pair(exact.position, exact.velocity), std::pair(to, velocity))
                << "seed " << seed;
        }
    }
    EXPECT_GT(cleared, steps / 3);
}

/// Moves, adds or removes a few walls and obstacles.
Layout edited(Layout layout, Chance& chance)
{
    for (int left = 1 + chance.below(2) * chance.below(12); left > 0; --left) {
        const Shape shape = chance.shape({chance.between(-5, 105), chance.between(-5, 105)},
                                         chance.between(1, 20));
        const auto place
            = layout.walls.begin() + chance.below(static_cast<int>(layout.walls.size()));
        const int kind = layout.walls.empty() ? 0 : chance.below(4);
        if (kind == 0)
            layout.walls.insert(place, shape);
        else if (kind == 1)
            layout.walls.erase(place);
        else if (kind == 2 || layout.obstacles.empty())
            *place = shape;
        else
            layout.obstacles.front().centre = widened(chance.pointIn(layout.world)) * 1.2;
    }
    return layout;
}

TEST(EditedLayouts, DifferOnlyInTheChangedPlaces)
{
    int differences = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        Chance chance(seed);
        const Terrain before(anyLayout(chance));
        const Terrain after(edited(before.layout(), chance), &before);
        const Terrain fresh(after.layout());
        const std::vector<Box> places = changedPlaces(before.layout(), after.layout());
        for (int probe = 0; probe < 1000; ++probe) {
            const Vec3f point = anyPoint(after.layout(), chance);
            ASSERT_EQ(after.isFree(point, 0), fresh.isFree(point, 0)) << "seed " << seed;
            if (before.isFree(point, 0) == after.isFree(point, 0))
                continue;
            ++differences;
            const auto holdsIt = [&](const Box& box) { return box.contains(flat(widened(point))); };
            ASSERT_TRUE(std::ranges::any_of(places, holdsIt)) << "seed " << seed;
        }
    }
    EXPECT_GT(differences, 1000);
}

TEST(EditedLayouts, GiveTheWallsThatCompilingAfreshWould)
{
    for (int seed = 0; seed < seeds; ++seed) {
        Chance chance(seed);
        const Terrain before(anyLayout(chance));
        const Terrain after(edited(before.layout(), chance), &before);
        const Terrain fresh(after.layout());
        const auto contents = [](const ShapeSet::Piece& piece) {
            const auto [from, to, radius] = capsuleRound(piece.body);
            return std::tuple(from, to, radius, piece.shape, piece.original);
        };
        ASSERT_TRUE(std::ranges::equal(after.solids().walls().pieces(),
                                       fresh.solids().walls().pieces(), {}, contents, contents))
            << "seed " << seed;
        for (int probe = 0; probe < 200; ++probe) {
            const Vec2 point = flat(widened(anyPoint(after.layout(), chance)));
            ASSERT_EQ(after.solids().walls().shapeAt(point), fresh.solids().walls().shapeAt(point))
                << "seed " << seed;
        }
    }
}

TEST(LayersOfWalls, TouchJustAsOneSetOfThemDoes)
{
    for (int seed = 0; seed < seeds; ++seed) {
        Chance chance(seed);
        Layout layout = chance.crowdedLayout();
        // Large shapes, before and after the small ones, enclose some of them.
        for (const Shape& large : chance.layout().walls)
            layout.walls.insert(
                layout.walls.begin() + chance.below(static_cast<int>(layout.walls.size())), large);
        const std::span<const Shape> walls = layout.walls;
        const int upper = chance.below(static_cast<int>(walls.size()));
        const ShapeSet bottom(walls.first(chance.below(upper)), layout.world, {});
        const ShapeSet middle(walls.first(upper), layout.world, {}, &bottom);
        const ShapeSet top(walls, layout.world, {}, &middle);
        ASSERT_EQ(components(top, layout.world,
                             components(middle, layout.world, components(bottom, layout.world))),
                  components(ShapeSet(walls, layout.world, {}), layout.world))
            << "seed " << seed;
    }
}

TEST(LayersOfWalls, ThatGrowOneByOnePushAndStopAsFreshOnesDo)
{
    for (int seed = 0; seed < 12; ++seed) {
        Chance chance(seed);
        Layout layout = chance.layout();
        layout.walls.clear();
        layout.obstacles.clear();
        auto grown = std::make_unique<const Terrain>(layout);
        for (int count = 1; count <= 570; ++count) {
            // They spread to the right, out of every index that there is.
            layout.walls.push_back(chance.shape(
                {chance.between(0, count / 5.0), chance.between(0, 100)}, 1 + seed % 3));
            grown = std::make_unique<const Terrain>(layout, grown.get());
            grown->wallTree();
            if (count % 57 != 0)
                continue;
            const Terrain fresh(layout);
            for (int probe = 0; probe < 100; ++probe) {
                const Vec3f from = anyPoint(layout, chance);
                if (!fresh.isFree(from, 0))
                    continue;
                const std::array probes{Probe{from, 6}};
                ASSERT_EQ(pushesInLanes(*grown, probes), pushesInLanes(fresh, probes))
                    << "seed " << seed;
                ASSERT_TRUE(
                    isCloseTo(pushesInLanes(*grown, probes).front(), fresh.push(from, 6), 5e-5))
                    << "seed " << seed;
                const Vec3f velocity = chance.velocity(1, 2);
                const Vec3f to = from + velocity;
                const Vec3f end = fresh.move(from, velocity, 1, 0).position;
                ASSERT_EQ(grown->move(from, velocity, 1, 0).position, end) << "seed " << seed;
                const WallMask& mask = grown->wallMask();
                ASSERT_TRUE(end == to || !isInside(layout.world, to)
                            || mask.mayHinder(
                                mask.grid().windowBetween({from.x(), from.y()}, {to.x(), to.y()})))
                    << "seed " << seed;
            }
        }
    }
}

TEST(LayersOfWalls, AreKeptButForTheTopOneWhenAWallIsAdded)
{
    Layout layout = layoutOf(Edges::Wrap, std::vector<Shape>(1000, Circle{{50, 50}, 1}));
    const Terrain before(layout);
    layout.walls.emplace_back(Circle{{20, 20}, 1});
    const Terrain after(layout, &before);
    const BoxIndex& index = after.solids().walls().index();
    EXPECT_EQ(index.tree().entries().size(), 9);
    EXPECT_EQ(index.base(), before.solids().walls().index().base());
}

/// All that a behaviour can learn of a grid.
std::vector<int> contentsOf(const FieldGrid& grid)
{
    std::vector<int> contents{grid.freeCellCount()};
    for (int cell = 0; cell < grid.cellCount(); ++cell) {
        contents.push_back(
            grid.isSolid(cell) ? -2 : grid.cellAt(grid.centre(cell) + Vec3f{0.4F, -0.4F, 0}));
    }
    for (int row = 0; row < grid.rows(); ++row) {
        for (const auto& [column, blocked] : grid.boundaryCellsIn(row))
            contents.insert(contents.end(), {row, column, blocked});
    }
    return contents;
}

TEST(EditedLayouts, GiveTheFieldGridThatAFreshSurveyWould)
{
    for (int seed = 0; seed < seeds / 3; ++seed) {
        Chance chance(seed);
        Layout layout = anyLayout(chance);
        layout.world.size[2] = 0;
        const int columns = 2 + chance.below(90);
        const int rows = 2 + chance.below(90);
        FieldGrid grid(columns, rows, std::make_shared<const Terrain>(layout));
        for (int edit = 0; edit < 3; ++edit) {
            layout = edited(layout, chance);
            const auto terrain = std::make_shared<const Terrain>(layout, &grid.terrain());
            grid = FieldGrid(columns, rows, terrain, &grid);
            ASSERT_EQ(contentsOf(grid), contentsOf(FieldGrid(columns, rows, terrain)))
                << "seed " << seed;
        }
    }
}

std::vector<double> contentsOf(const VisibilityGraph& map)
{
    std::vector<double> contents;
    for (int corner = 0; corner < std::ssize(map.corners()); ++corner) {
        for (const VisibilityGraph::Link& link : map.linksTo(corner))
            contents.insert(contents.end(),
                            {1.0 * corner, 1.0 * link.corner, 1.0 * link.period, link.length});
    }
    for (int cell = 0; cell < std::ssize(map.partition().cells()); ++cell) {
        for (const auto& [corner, period] : map.seenFrom(cell))
            contents.insert(contents.end(), {1.0 * cell, 1.0 * corner, 1.0 * period});
    }
    return contents;
}

TEST(EditedLayouts, GiveTheGraphThatAFreshSurveyWould)
{
    for (int seed = 0; seed < seeds / 6; ++seed) {
        Chance chance(seed);
        Layout layout = chance.crowdedLayout();
        auto map = graphOf(layout);
        for (int edit = 0; edit < 3; ++edit) {
            layout = edited(layout, chance);
            map = graphOf(layout, map.get());
            ASSERT_TRUE(contentsOf(*map) == contentsOf(*graphOf(layout))) << "seed " << seed;
        }
    }
}

TEST(EditedLayouts, KeepNoLinkThatAWallPutAmongScatteredOnesCuts)
{
    for (const Edges edges : {Edges::Wrap, Edges::Reflect}) {
        Chance chance(1);
        Layout layout = layoutOf(edges, {});
        auto map = graphOf(layout);
        for (int edit = 0; edit < 25; ++edit) {
            const Vec2 anywhere{chance.between(0, 100), chance.between(0, 100)};
            const Vec2 place = edit % 4 == 3 ? Vec2{0, anywhere.y()} : anywhere;
            layout.walls.emplace_back(Line{{place - Vec2{1, 1}, place + Vec2{1, 1}}});
            if (edit % 7 == 6)
                layout.walls.erase(layout.walls.begin() + edit / 2);
            map = graphOf(layout, map.get());
            ASSERT_TRUE(contentsOf(*map) == contentsOf(*graphOf(layout))) << "edit " << edit;
        }
    }
}

/// A block from 20 to 80 each way.
template <typename Make>
Layout paved(const Make& tileAt)
{
    Layout layout = layoutOf(Edges::Wrap, {});
    for (int row = 0; row < 50; ++row) {
        for (int column = 0; column < 50; ++column)
            layout.walls.push_back(tileAt(Vec2{20.6 + 1.2 * column, 20.6 + 1.2 * row}));
    }
    return layout;
}

TEST(Eviction, LeavesThousandsOfAbuttingWallsAsItWouldOne)
{
    const Terrain tiles(paved([](const Vec2& centre) { return Rectangle{centre, {1.2, 1.2}}; }));
    const Terrain whole(layoutOf(Edges::Wrap, {Rectangle{{50, 50}, {60, 60}}}));
    int bare = 0;
    for (int piece = 0; piece < 10'000; ++piece)
        bare += isPieceCovered(tiles.solids(), piece) ? 0 : 1;
    EXPECT_EQ(bare, 4 * 50 + 4 * 2 * 49); // the rim, and the seams that end on it

    Chance chance(1);
    Evictor evictor(tiles.solids());
    for (int agent = 0; agent < 500; ++agent) {
        const Vec3f point = chance.pointIn(whole.layout().world);
        const Vec3f free = evictor.nearestFree(point, 0).value();
        ASSERT_TRUE(isCloseTo(free, widened(whole.nearestFree(point, 0).value()), 1e-4));
        if (agent % 100 == 99) {
            ASSERT_EQ(free, tiles.nearestFree(point, 0));
        }
    }
}

TEST(Eviction, FindsTheOnePocketAmongThousandsOfOverlappingDiscs)
{
    // Four neighbours close the gap between them if their radius is above 0.8486.
    const Terrain discs(paved([](const Vec2& centre) {
        return Circle{centre, length(centre - Vec2{56, 50}) < 1 ? 0.84 : 0.9};
    }));
    EXPECT_TRUE(isCloseTo(discs.nearestFree({47, 52, 0}, 0).value(), {56, 50, 0}, 0.02));
}

TEST(Eviction, FindsNoFreePointNearerInACrowdedLayout)
{
    for (int seed = 0; seed < seeds / 3; ++seed) {
        Chance chance(seed);
        Layout layout = chance.crowdedLayout();
        layout.world.edges = Edges::Open;
        const Terrain terrain(layout);
        Evictor evictor(terrain.solids());
        for (int agent = 0; agent < 100; ++agent) {
            const Vec3f start = chance.pointIn(layout.world);
            const double distance
                = length(widened(evictor.nearestFree(start, 0).value() - start)) - 1e-3;
            for (int probe = 0; probe < 200 && distance > 0; ++probe) {
                const Vec3f way = chance.velocity(
                    distance * (probe % 2 == 0 ? 1 : chance.uniform()), layout.world.dimensions());
                ASSERT_FALSE(terrain.isFree(start + way, 0)) << "seed " << seed;
            }
        }
    }
}

} // namespace
} // namespace volery
