#include "volery/base/progress.h"
#include "volery/run/live_run.h"
#include "volery/run/run_to_end.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

/// Ways are found anew at the start, at the event and at each step of the ramp.
constexpr auto movingMaze = R"(behaviour = "directed"
world = { size = [300, 200], edges = "reflect" }
group = [{ count = 10, region = { shape = "circle", centre = [40, 100], radius = 20 } }]
marker = [{ kind = "goal", position = [280, 100] }]
wall = [{ name = "gate", shape = "rectangle", centre = [150, 100], size = [10, 80] },
        { shape = "rectangle", centre = [220, 90], size = [10, 60] }]
ramp = [{ parameter = "wall.gate.centre.y", points = [[18, 100], [22, 120]] }]
event = [{ step = 5, insert.wall = { shape = "rectangle", centre = [100, 110], size = [10, 50] } }]
)";

class InterruptedRun : public testing::Test {
protected:
    const Scenario scenario
        = parseScenario(movingMaze, "maze.toml", Catalogue::installed().schemas()).scenario;
    LiveRun run{Catalogue::installed(), 1, [] {}};
};

TEST_F(InterruptedRun, StopsWithinAnEventsSlowWorkAndKeepsTheEvent)
{
    Runner runner(scenario, Catalogue::installed(), {}, 1);
    std::stop_source stop;
    const ProgressObserver observer({}, [&](std::string_view /*task*/, double /*share*/) {
        if (runner.state().step == 5)
            stop.request_stop();
    });
    EXPECT_EQ(runToEnd(runner, {.steps = 10}, {}, stop.get_token()), Ending::Interrupted);
    EXPECT_EQ(runner.state().step, 5);
    EXPECT_NE(runner.state().dueEvent(), nullptr);

    Runner unbroken(scenario, Catalogue::installed(), {}, 1);
    runToEnd(unbroken, {.steps = 10}, {});
    runToEnd(runner, {.steps = 10}, {});
    EXPECT_EQ(hashOf(runner.state()), hashOf(unbroken.state()));
}

TEST_F(InterruptedRun, StopsWithinARampsSlowWorkBeforeAnyoneMoves)
{
    Runner unbroken(scenario, Catalogue::installed(), {}, 1);
    runToEnd(unbroken, {.steps = 20}, {});

    Runner runner(scenario, Catalogue::installed(), {}, 1);
    std::stop_source stop;
    const ProgressObserver observer({}, [&](std::string_view /*task*/, double /*share*/) {
        if (runner.state().step == 20)
            stop.request_stop();
    });
    EXPECT_EQ(runToEnd(runner, {.steps = 30}, {}, stop.get_token()), Ending::Interrupted);
    EXPECT_EQ(hashOf(runner.state()), hashOf(unbroken.state()));
    EXPECT_EQ(*runner.state().scenario, *unbroken.state().scenario);

    runToEnd(unbroken, {.steps = 30}, {});
    runToEnd(runner, {.steps = 30}, {});
    EXPECT_EQ(hashOf(runner.state()), hashOf(unbroken.state()));
    EXPECT_EQ(*runner.state().scenario, *unbroken.state().scenario);
}

TEST_F(InterruptedRun, GoesOnToTheSameStateWhereverItWasInterrupted)
{
    constexpr std::int64_t lastStep = 25;
    Runner headless(scenario, Catalogue::installed(), {}, 1);
    while (headless.state().step < lastStep)
        headless.advance();

    run.load(scenario, {}, {});
    Snapshot shown = run.takeUpdate(true).snapshot;
    std::set<std::int64_t> interrupted;
    const ProgressObserver observer({}, [&](std::string_view /*task*/, double /*share*/) {
        if (interrupted.insert(shown->step).second)
            throw WorkInterrupted();
    });
    while (shown->step < lastStep) {
        run.advance({});
        const LiveRunner::Update update = run.takeUpdate(true);
        shown = update.snapshot;
        for (const LiveRunner::Report& report : update.reports)
            ASSERT_FALSE(std::holds_alternative<LiveRunner::Failure>(report));
    }
    EXPECT_THAT(interrupted, testing::IsSupersetOf({5, 19, 20}));
    EXPECT_EQ(hashOf(*shown), hashOf(headless.state()));
}

TEST_F(InterruptedRun, AnEditThatIsInterruptedIsRefusedAndLeavesNoTrace)
{
    run.load(scenario, {}, {});
    run.seek(3, {});
    const Snapshot before = run.takeUpdate(true).snapshot;
    {
        std::stop_source stop;
        stop.request_stop();
        const ProgressObserver observer(stop.get_token());
        run.apply({RemoveItems{{{ItemKind::Wall, 1}}}}, Event::Origin::Editing,
                  LiveRunner::Place::Here, {});
    }
    const auto answer = std::get<LiveRunner::Answer>(run.takeUpdate(true).reports.back());
    EXPECT_TRUE(answer.refusal);
    EXPECT_EQ(answer.after, (Moment{3, 0}));
    run.advance({});
    Simulation untouched(*before, Catalogue::installed(), 1);
    untouched.advance();
    const Snapshot after = run.takeUpdate(true).snapshot;
    EXPECT_EQ(after->scenario->walls.size(), 2);
    EXPECT_EQ(hashOf(*after), hashOf(untouched.state()));
}

} // namespace
} // namespace volery
