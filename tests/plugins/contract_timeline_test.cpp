#include "contract.h"
#include "volery/run/runner.h"
#include "volery/run/timeline.h"
#include "volery/scenario/file.h"

#include <numeric>
#include <random>
#include <set>

namespace volery::test {
namespace {

constexpr auto eventfulWorld = R"(
    world.edges = "reflect"
    group = [{ name = "all", count = 120, lifetime = 70, birth_rate = 0.015 }]
    wall = [{ name = "post", shape = "circle", centre = [100, 100], radius = 20 }]
    zone = [{ name = "out", kind = "exit", shape = "circle", centre = [220, 220], radius = 30 }]
    ramp = [{ parameter = "wall.post.centre.x", points = [[10, 100], [60, 140]] }]
    event = [{ step = 32, release = { group = "all", count = 5 } },
             { step = 70, set = { "walls.contact" = "slide" } }]
)";

void travel(Timeline& timeline, std::int64_t step)
{
    const Moment target = timeline.momentAt(step);
    timeline.approach(target);
    while (timeline.now().step < step)
        timeline.advance();
    timeline.arrive(target);
}

TEST_P(Contract, RewindingAndGoingOnEqualsAnUnbrokenRun)
{
    Scenario scenario = scenarioWith(300, eventfulWorld);
    addMarkers(scenario, {200, 50});
    const std::string other = scenario.behaviour == "standard" ? "vicsek" : "standard";
    const std::map<std::int64_t, Edits> edits{
        {0, {setting("wall.post.radius", {25.0})}},
        {16, {InsertItems{{Wall{.id = 1, .shape = Rectangle{{150, 200}, {120, 10}}}}}}},
        {32, {ReleaseAgents{.count = 7}, setting("dt", {0.5})}},
        {41, {setting("behaviour", {other})}},
        {48, {setting("behaviour", {scenario.behaviour})}},
        {63, {RemoveItems{{{ItemKind::Wall, 1}}}, RemoveAgents{{130, 131}}}},
        {80, {Restart{}}}};

    Runner runner(scenario, catalogue(), {}, 1);
    Timeline timeline(runner, catalogue().schemas());
    std::vector<std::string> hashes;
    for (std::int64_t step = 0; step <= 100; ++step) {
        travel(timeline, step);
        if (edits.contains(step))
            timeline.apply(edits.at(step));
        hashes.push_back(hashOf(runner.state()));
    }
    ASSERT_EQ(std::set(hashes.begin(), hashes.end()).size(), hashes.size());

    std::vector<std::int64_t> steps(hashes.size());
    std::iota(steps.begin(), steps.end(), 0);
    std::ranges::shuffle(steps, std::mt19937(1));
    for (const std::int64_t step : steps) {
        travel(timeline, step);
        ASSERT_EQ(hashOf(runner.state()), hashes[step]) << "at step " << step;
    }

    // The log, written out as events, is the unbroken run.
    const Scenario saved = scenarioFrom(toToml(timeline.checkpoint().run));
    EXPECT_EQ(hashAfter(saved, 100), hashes[100]);
    travel(timeline, 45);
    for (int step = 45; step < 120; ++step)
        timeline.advance();
    EXPECT_EQ(hashOf(runner.state()), hashAfter(saved, 120));
}

} // namespace
} // namespace volery::test
