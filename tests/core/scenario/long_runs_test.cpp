#include "fixtures.h"
#include "volery/base/progress.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/editing.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

namespace volery {
namespace {

using testing::HasSubstr;

/// Each wall is inserted, ramped and renamed, and then every other one is removed.
std::string manyWallEvents(int walls)
{
    std::string text;
    for (int wall = 0; wall < walls; ++wall) {
        for (const std::string& change : {
                 fmt::format("insert.wall = {{ name = 'w{}', shape = 'circle', centre = [0, 0], "
                             "radius = 1 }}",
                             wall),
                 fmt::format("insert.ramp = {{ parameter = 'wall.w{0}.radius', points = [[{0}, 1], "
                             "[{1}, 4]] }}",
                             wall, wall + 3),
                 fmt::format("set.wall.w{0}.name = 'v{0}'", wall),
                 wall % 2 == 0 ? "restart = true" : fmt::format("remove.wall = 'V{}'", wall),
             })
            text += fmt::format("[[event]]\nstep = {}\n{}\n", wall, change);
    }
    return text;
}

TEST(LongRuns, ShowEachItemOnlyWhenItChanges)
{
    constexpr int walls = 3000;
    std::size_t shown = 0;
    std::size_t stages = 0;
    Scenario last;
    forEachChange(parsed(manyWallEvents(walls)), testSchemas(),
                  [&](const Scenario& stage, std::span<const ItemReference> items) {
                      shown += items.size();
                      if (stages++ == 4L * walls)
                          last = stage;
                  });
    EXPECT_EQ(shown, 1 + 3U * walls);
    ASSERT_EQ(last.walls.size(), walls / 2U);
    ASSERT_EQ(last.ramps.size(), walls / 2U);
    EXPECT_EQ(last.ramps[700].path, "wall.v1400.radius");
    EXPECT_EQ(std::get<Circle>(last.walls[700].shape).radius, 4);
    EXPECT_EQ(std::get<Circle>(last.walls.back().shape).radius, 2);
}

TEST(LongRuns, HaveTheirLastFaultFound)
{
    const auto refusalAfter = [](const std::string& change) {
        return refusalOf([&] { parsed(manyWallEvents(100) + "[[event]]\nstep = 200\n" + change); });
    };
    EXPECT_THAT(refusalAfter("set.wall.v0.name = 'V2'"), HasSubstr("another wall is called"));
    EXPECT_EQ(refusalAfter("set.wall.v0.name = 'w2'"), "accepted");
    EXPECT_THAT(refusalAfter("remove.wall = 'v1'"), HasSubstr("unknown wall"));
    EXPECT_THAT(refusalAfter("insert.ramp = { parameter = 'wall.v2.radius', points = [[0, 1]] }"),
                HasSubstr("already drives wall.v2.radius"));
    EXPECT_THAT(refusalAfter("set.ramp.0.points = [[0, 1], [900, 1], [901, -1]]"),
                HasSubstr("at step 901"));
}

TEST(LongRuns, ReportTheirCheckingAndCanBeStopped)
{
    const std::string text = manyWallEvents(100);
    std::stop_source stop;
    double reached = 0;
    const ProgressObserver observer(stop.get_token(), [&](std::string_view, double share) {
        reached = share;
        if (share > 0.5)
            stop.request_stop();
    });
    EXPECT_THROW(parsed(text), WorkInterrupted);
    EXPECT_THAT(reached, testing::DoubleNear(0.6, 0.1));
}

Edit randomEditOfZones(std::mt19937& random)
{
    const auto id = static_cast<ItemId>(random() % 8);
    const auto name = [&] { return fmt::format("zone_{}", random() % 8); };
    switch (random() % 7) {
    case 0:
        return InsertItems{{Zone{.id = id, .shape = Circle{}},
                            Zone{.id = id + 1, .name = name(), .shape = Circle{}}}};
    case 1:
        return InsertItems{{Zone{.id = id, .shape = Circle{}}}};
    case 2:
        return InsertItems{{Ramp{id, fmt::format("zone.{}.radius", name()), {{0, 1}}}}};
    case 3:
        return RemoveItems{{{random() % 2 == 0 ? ItemKind::Zone : ItemKind::Ramp, id}}};
    case 4:
        return SetValues{
            {{fmt::format("ramp.{}.parameter", id), {fmt::format("zone.{}.radius", name())}}}};
    case 5:
        return SetValues{{{fmt::format("zone.{}.radius", name()), {2.0}}}};
    default:
        return SetValues{{{fmt::format("zone.{}.name", name()), {name()}}}};
    }
}

TEST(LongRuns, EditAlikeWithAnIndexThatIsKeptAndOneThatIsNew)
{
    std::mt19937 random(1);
    Scenario indexed;
    Scenario plain;
    ItemIndex index;
    int accepted = 0;
    for (int turn = 0; turn < 3000; ++turn) {
        const Edit edit = randomEditOfZones(random);
        const Scenario before = plain;
        // A refusal empties the index, so it is mostly spared them and grows old.
        const std::string outcome = refusalOf([&] { applyEdit(plain, testSchemas(), edit); });
        if (outcome == "accepted" || turn % 50 == 0) {
            ASSERT_EQ(refusalOf([&] { applyEdit(indexed, testSchemas(), edit, index); }), outcome);
        }
        ASSERT_EQ(indexed, plain);
        ASSERT_TRUE(outcome == "accepted" || plain == before);
        ASSERT_EQ(refusalOf([&] { validate(plain, testSchemas()); }), "accepted");
        accepted += outcome == "accepted" ? 1 : 0;
    }
    EXPECT_GT(accepted, 500);
}

} // namespace
} // namespace volery
