#include "../scenario/scratch_folder.h"
#include "volery/io/data_files.h"
#include "volery/plots/replay.h"
#include "volery/run/live_run.h"
#include "volery/run/run_to_end.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Frames that nothing simulates. At step k, agent 0 is at (10 + k, 20) with speed k + 1, and agent
/// 1 is k + 3 above it with the same speed, except at step 2, where it was not seen.
class GivenFrames : public FrameSource {
public:
    explicit GivenFrames(int count)
        : FrameSource(parseScenario("dt = 0.5\ngroup = [{ name = 'fish', count = 2 }]", "test.toml",
                                    Catalogue::installed().schemas())
                          .scenario)
    {
        // This gives the columns and the compiled walls. No step is ever made from it.
        State frame = Simulation(setUp(), Catalogue::installed(), 1).state();
        for (frame.step = 0; frame.step < count; ++frame.step) {
            const auto k = float(frame.step);
            frame.time = k * 0.5;
            frame.agents.count = frame.step == 2 ? 1 : 2;
            for (int row = 0; row < 2; ++row) {
                frame.agents.id[row] = row;
                frame.agents.position.set(row, {10 + k, 20 + float(row) * (k + 3), 0});
                frame.agents.velocity.set(row, {k + 1, 0, 0});
                frame.agents.heading.set(row, {1, 0, 0});
            }
            frames_.push_back(frame);
        }
    }

    const State& state() const override { return frames_.at(now_); }
    const Workers& workers() const override { return workers_; }
    std::optional<std::int64_t> lastStep() const override { return std::ssize(frames_) - 1; }

    bool seek(std::int64_t step, const std::stop_token& /*stop*/) override
    {
        now_ = step;
        return true;
    }

private:
    bool makeStep(const std::stop_token& stop) override { return seek(now_ + 1, stop); }

    std::vector<State> frames_;
    std::int64_t now_ = 0;
    Workers workers_{1};
};

const Edits slowing{SetValues{{{"max_speed", {3.0}}}}};

TEST(RecordedFrames, GiveATableAndATrajectoryThatEndWithTheLastFrame)
{
    GivenFrames source(4);
    const ScratchFolder folder;
    Outputs outputs({});
    DataFiles files(outputs, Catalogue::installed().schemas());
    files.addMetrics(folder / "metrics.csv", {"population", "speed", "nearest_neighbour"});
    files.addTrajectory(folder / "agents.csv");
    EXPECT_EQ(runToEnd(source, {.steps = 99, .every = 2}, std::array<Recorder*, 1>{&files}),
              Ending::Completed);
    files.close(source.setUp(), source.state());
    outputs.commit();

    EXPECT_EQ(folder.read("metrics.csv"), "step,time,population,speed,nearest_neighbour\n"
                                          "0,0,2,1,3\n"
                                          "2,1,1,3,\n"
                                          "3,1.5,2,4,6\n");
    EXPECT_EQ(folder.read("agents.csv"), "step,time,id,group,x,y,vx,vy\n"
                                         "0,0,0,fish,10,20,1,0\n"
                                         "0,0,1,fish,10,23,1,0\n"
                                         "2,1,0,fish,12,20,3,0\n"
                                         "3,1.5,0,fish,13,20,4,0\n"
                                         "3,1.5,1,fish,13,26,4,0\n");
    EXPECT_FALSE(source.advance());
}

TEST(RecordedFrames, MeetAStopCondition)
{
    GivenFrames source(9);
    const StopCondition alone
        = parseStopCondition("population < 2", source.setUp(), Catalogue::installed().schemas());
    EXPECT_EQ(runToEnd(source, {.stopWhen = alone}, {}), Ending::ConditionMet);
    EXPECT_EQ(source.state().step, 2);
}

TEST(RecordedFrames, AreMeasuredAgainWithoutPlayingThoseBetween)
{
    GivenFrames source(100);
    PastMeter meter({"speed"}, source.setUp(), Catalogue::installed().schemas());
    EXPECT_THAT(meter.measureAt(70, source, {})->readings, ElementsAre(71));
    EXPECT_EQ(source.agentSteps(), 0);
}

TEST(RecordedFrames, AreAllOnTheTimelineWhichJumpsAmongThemAndKeepsNoCopies)
{
    GivenFrames source(100);
    source.measure({"speed"});
    Timeline timeline(source, Catalogue::installed().schemas());
    EXPECT_EQ(timeline.end(), (Moment{99, 0}));
    for (const std::int64_t step : {70, 5, 99}) {
        EXPECT_TRUE(timeline.approach(timeline.momentAt(step)));
        EXPECT_THAT(source.sample().readings, ElementsAre(step + 1));
    }
    EXPECT_FALSE(timeline.advance());

    timeline.approach({50, 0}, 40);
    EXPECT_EQ(timeline.now().step, 10);
    while (timeline.now().step < 40)
        timeline.advance();
    EXPECT_EQ(timeline.keyframes().size(), 1U);

    EXPECT_THAT([&] { timeline.apply(slowing); },
                ThrowsMessage<InputError>(HasSubstr("recorded frames, which cannot be edited")));
    EXPECT_EQ(timeline.graft(nullptr), nullptr);
    EXPECT_EQ(timeline.now(), (Moment{40, 0}));
    EXPECT_EQ(timeline.end(), (Moment{99, 0}));
    timeline.returnToKeyframe();
    EXPECT_EQ(source.state().step, 0);
}

TEST(RecordedFrames, PlayLiveWithTailsAndAHeatMapAndRefuseAnEdit)
{
    LiveRun run(Catalogue::installed(), 1, [] {});
    run.start(std::make_unique<GivenFrames>(100), {}, nullptr);
    run.setTailSteps(3);
    run.countOccupancy(true);
    run.seek(60, {});
    run.apply(slowing, Event::Origin::Editing, LiveRunner::Place::AtTheEnd, {});
    const LiveRunner::Update update = run.takeUpdate(true);
    EXPECT_EQ(update.snapshot->step, 60);
    EXPECT_EQ(update.tailHistory.front()->positions[0].x(), 10 + 57);
    EXPECT_EQ(update.occupancy->total, 3 * 2 * 0.5);
    const std::optional<InputError> refusal
        = std::get<LiveRunner::Answer>(update.reports.back()).refusal;
    ASSERT_TRUE(refusal);
    EXPECT_THAT(refusal->what(), HasSubstr("cannot be edited"));

    EXPECT_TRUE(run.canAdvance());
    run.seek(500, {});
    EXPECT_EQ(run.takeUpdate(true).snapshot->step, 99);
    EXPECT_FALSE(run.canAdvance());
}

} // namespace
} // namespace volery
