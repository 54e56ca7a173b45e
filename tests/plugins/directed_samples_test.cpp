#include "../core/geometry/plain_geometry.h"
#include "arrival.h"
#include "volery/io/drawings/arrangement.h"

namespace volery::test {
namespace {

struct FloorPlan {
    std::string file;
    std::vector<std::string> parts;
    bool isWalkable = false;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name
void PrintTo(const FloorPlan& plan, std::ostream* out)
{
    *out << plan.file;
}

/// Other projects' floor plans, which may not be distributed with this one.
class FloorPlans : public testing::TestWithParam<FloorPlan> { };

TEST_P(FloorPlans, AreLeftByEveryAgentThatHasAWayOut)
{
    if (!std::filesystem::exists(VOLERY_SAMPLES))
        GTEST_SKIP() << "There is no " VOLERY_SAMPLES;
    const auto& [file, parts, isWalkable] = GetParam();
    const Drawing drawing = readDrawing(std::filesystem::path(VOLERY_SAMPLES) / "walls" / file);

    // In the drawing's own units a step can be longer than a room is wide.
    for (const std::optional<Vec2> fit : {std::optional(Vec2{1200, 800}), std::optional<Vec2>()}) {
        const WallArrangement plan
            = arrange(drawing, partsCalled(drawing, parts), {.fit = fit, .isWalkable = isWalkable});
        Scenario scenario{.behaviour = "directed",
                          .world = {lifted(plan.worldSize), Edges::Reflect},
                          .groups = {{.name = "all", .count = 60}},
                          .walls = plan.walls};
        Layout layout{.world = scenario.world};
        for (const Wall& wall : plan.walls)
            layout.walls.push_back(wall.shape);
        const Terrain terrain(layout);
        const double radius = std::min(plan.worldSize.x(), plan.worldSize.y()) / 100;
        for (Chance chance(1); scenario.zones.size() < 3;) {
            const Vec3f place = chance.pointIn(scenario.world);
            if (terrain.isFree(place, 0) && terrain.clearance(place, radius) >= radius)
                addExit(scenario, widened(place), radius);
        }

        const Arrival arrival = arrivalOf(scenario, 4000);
        EXPECT_EQ(arrival.stranded.size(), 0U) << plan.worldSize.x();
        EXPECT_GT(arrival.left, 0) << plan.worldSize.x();
        RecordProperty(fit ? "fitted" : "as_drawn",
                       testing::PrintToString(std::pair(arrival.left, arrival.time)));
    }
}

INSTANTIATE_TEST_SUITE_P(Samples, FloorPlans,
                         testing::Values(FloorPlan{"robotsf_classic_doorway.svg", {"Obstacles"}},
                                         FloorPlan{"hafloorplan_home.svg",
                                                   {"path4", "path6", "path8", "path10", "path12"}},
                                         FloorPlan{"weave_maze.svg", {"stroke:#000000"}},
                                         FloorPlan{"jupedsim_double_bottleneck.wkt", {}, true},
                                         FloorPlan{"jupedsim_BUW.wkt", {}, true}));

} // namespace
} // namespace volery::test
