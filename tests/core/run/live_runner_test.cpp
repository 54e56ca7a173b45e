#include "volery/run/live_pace.h"
#include "volery/run/live_runner.h"
#include "volery/run/recorder.h"

#include <gmock/gmock.h>

#include <latch>
#include <numeric>
#include <thread>

namespace volery {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const Watchlist watchlist{.metrics = {"population", "polarisation", "cohesion"}};

Edit settingNumber(const std::string& path, double value)
{
    return SetValues{{{path, {value}}}};
}

class LiveRunnerTest : public testing::Test {
protected:
    /// Polls as a window does. The deadline only keeps a failure from hanging.
    void pollUntil(const std::function<bool()>& done)
    {
        const auto deadline = std::chrono::steady_clock::now() + 120s;
        do {
            ASSERT_LT(std::chrono::steady_clock::now(), deadline);
            std::this_thread::sleep_for(1ms);
            LiveRunner::Update update = live.poll();
            atRest = update.atRest;
            if (update.snapshot)
                snapshot = update.snapshot;
            std::ranges::move(update.reports, std::back_inserter(reports));
        } while (!done());
    }

    void settle()
    {
        pollUntil([this] { return atRest; });
    }

    void playPast(std::int64_t step)
    {
        live.play();
        pollUntil([&] { return snapshot && snapshot->step > step; });
        live.pause();
        settle();
    }

    template <typename Kind>
    std::vector<Kind> reported() const
    {
        std::vector<Kind> found;
        for (const LiveRunner::Report& report : reports) {
            if (const auto* each = std::get_if<Kind>(&report))
                found.push_back(*each);
        }
        return found;
    }

    std::vector<std::int64_t> sampledSteps() const
    {
        std::vector<std::int64_t> steps;
        for (const Sample& sample : reported<Sample>())
            steps.push_back(sample.step);
        return steps;
    }

    /// Runs `scenario` with no thread to the step shown, and expects all that was reported.
    void expectSameAsHeadless(const Scenario& scenario) const
    {
        Runner headless(scenario, Catalogue::installed(), watchlist.metrics, 1);
        for (const Sample& sample : reported<Sample>()) {
            while (headless.state().step < sample.step)
                headless.advance();
            ASSERT_EQ(sample.readings, headless.sample().readings) << "at step " << sample.step;
        }
        EXPECT_EQ(snapshot->step, headless.state().step);
        EXPECT_EQ(hashOf(*snapshot), hashOf(headless.state()));
    }

#ifdef __SANITIZE_THREAD__
    LiveRunner live{Catalogue::installed(), 1}; // It cannot see how oneTBB hands work over.
#else
    LiveRunner live{Catalogue::installed()};
#endif
    Snapshot snapshot;
    std::deque<LiveRunner::Report> reports;
    bool atRest = false;
};

TEST_F(LiveRunnerTest, RunsOnPastStepsWithTheHashAndSamplesOfAHeadlessRun)
{
    Scenario scenario{.seed = 7, .steps = 10};
    scenario.events = {{20, settingNumber("parameters.standard.noise", 5)}};
    live.load(scenario, watchlist);
    for (const int pauseAfter : {5, 19, 150})
        playPast(pauseAfter);
    EXPECT_THAT(sampledSteps(), testing::Contains(20));
    expectSameAsHeadless(scenario);
}

TEST_F(LiveRunnerTest, SamplesTheStartAndEverySingleStep)
{
    live.load({}, watchlist);
    for (int count = 0; count < 3; ++count)
        live.step();
    settle();
    EXPECT_THAT(sampledSteps(), ElementsAre(0, 1, 2, 3));
    EXPECT_EQ(snapshot->step, 3);
    EXPECT_EQ(live.poll().snapshot, nullptr);
}

TEST_F(LiveRunnerTest, AnEditActsAsAnEventAtThatStepWould)
{
    const Edit edit = settingNumber("parameters.standard.alignment", 0.4);
    live.load({}, watchlist);
    live.step();
    live.step();
    live.apply({edit});
    settle();
    playPast(30);
    expectSameAsHeadless({.events = {{2, edit}}});
}

TEST_F(LiveRunnerTest, EverySampleAmidEditsAtFullSpeedIsThatOfTheReplay)
{
    live.load({}, watchlist);
    for (int round = 1; round <= 30; ++round) {
        live.play();
        pollUntil([&] { return snapshot && snapshot->step > 3L * round; });
        live.apply({settingNumber("group.all.count", 400 + round)});
        live.pause();
        settle();
    }
    live.step();
    live.fetch(std::nullopt);
    settle();
    expectSameAsHeadless(reported<LiveRunner::Answer>().back().checkpoint->run);
}

TEST_F(LiveRunnerTest, ASeekThatWouldTakeYearsIsGivenUpForTheNext)
{
    live.load({}, watchlist);
    live.seek(1'000'000'000'000);
    pollUntil([&] { return snapshot && snapshot->step > 20; });
    live.seek(7);
    settle();
    Runner headless(Scenario{}, Catalogue::installed(), {}, 1);
    while (headless.state().step < 7)
        headless.advance();
    EXPECT_EQ(hashOf(*snapshot), hashOf(headless.state()));
}

TEST_F(LiveRunnerTest, ARecorderSeesEveryStepUntilItFailsAndTheRunGoesOn)
{
    struct Counter : Recorder {
        void record(FrameSource& runner) override
        {
            if (runner.state().step == 50)
                throw RunError("The disk is full.");
            steps.push_back(runner.state().step);
        }
        std::vector<std::int64_t> steps;
    };
    const auto counter = std::make_shared<Counter>();
    live.load({}, watchlist);
    live.addRecorder(counter);
    playPast(60);
    std::vector<std::int64_t> expected(50);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(counter->steps, expected);
    EXPECT_THAT(reported<LiveRunner::Warning>(),
                ElementsAre(testing::Field(&LiveRunner::Warning::text, "The disk is full.")));
}

TEST_F(LiveRunnerTest, WhatIsAskedBeforePlayingComesBeforeTheFirstStep)
{
    struct Gate : Recorder {
        void record(FrameSource& runner) override
        {
            if (runner.state().step > 0)
                return;
            reached.count_down();
            opened.wait();
        }
        std::latch reached{1};
        std::latch opened{1};
    };
    const auto gate = std::make_shared<Gate>();
    live.load({}, watchlist);
    live.addRecorder(gate);
    gate->reached.wait();
    live.apply({settingNumber("group.all.count", 12)});
    live.play();
    gate->opened.count_down();
    playPast(3);

    live.fetch(std::nullopt);
    settle();
    EXPECT_THAT(reported<LiveRunner::Answer>().back().checkpoint->run.events,
                ElementsAre(testing::Field(&Event::step, 0)));
}

TEST_F(LiveRunnerTest, SeveralEditsAreMadeAllOrNone)
{
    live.load({}, watchlist);
    live.step();
    live.apply(
        {settingNumber("group.all.count", 12), settingNumber("parameters.standard.cohesion", -1)});
    settle();
    EXPECT_TRUE(reported<LiveRunner::Answer>().back().refusal);
    playPast(10);
    expectSameAsHeadless({});
}

TEST_F(LiveRunnerTest, AnswersEachRequestInOrderAndKeepsTheRunAfterARefusal)
{
    live.apply({settingNumber("dt", 2)});
    live.load({}, watchlist);
    live.step();
    live.apply({settingNumber("parameters.standard.cohesion", -1)});
    live.apply({settingNumber("group.all.count", 12)});
    settle();
    live.load({}, Watchlist{.metrics = {"happiness"}});
    settle();

    const auto answers = reported<LiveRunner::Answer>();
    ASSERT_EQ(answers.size(), 5U);
    EXPECT_THAT(answers[0].refusal.value().what(), HasSubstr("No scenario"));
    EXPECT_FALSE(answers[1].refusal);
    EXPECT_THAT(answers[2].refusal.value().what(), HasSubstr("cohesion"));
    EXPECT_FALSE(answers[3].refusal);
    EXPECT_THAT(answers[4].refusal.value().what(), HasSubstr("happiness"));
    EXPECT_EQ(snapshot->step, 1);
    EXPECT_EQ(snapshot->agents.count, 12);
}

TEST_F(LiveRunnerTest, LoadingGivesUpAStepThatWouldTakeHours)
{
    Scenario crowd;
    crowd.groups.front().count = 3'000'000;
    crowd.parameters["standard"]["neighbour_radius"] = {2000.0};
    live.load(crowd, {});
    live.play();
    pollUntil([this] { return !reported<Sample>().empty(); });

    live.load({}, watchlist);
    pollUntil([this] { return snapshot->agents.count == 400 && snapshot->step > 0; });
}

TEST_F(LiveRunnerTest, ReadsWatchedPathsAfterTheMetrics)
{
    const std::string path = "parameters.standard.noise";
    live.load({.ramps = {{.path = path, .points = {{0, 0}, {4, 8}}}}},
              Watchlist{.metrics = {"population"}, .paths = {path, "wall.absent.thickness"}});
    live.step();
    settle();
    EXPECT_THAT(reported<Sample>().back().readings, ElementsAre(400, 2, std::nullopt));
}

TEST_F(LiveRunnerTest, PausesAndSaysWhyWhenAStepFails)
{
    // The event is sound in the file; the edit makes it clash.
    live.load({.events = {{3, settingNumber("parameters.standard.min_speed", 2.5)}}}, watchlist);
    live.apply({settingNumber("parameters.standard.max_speed", 2)});
    live.play();
    settle();
    ASSERT_EQ(reported<LiveRunner::Failure>().size(), 1U);
    EXPECT_THAT(reported<LiveRunner::Failure>().front().text, HasSubstr("min_speed"));
    EXPECT_EQ(snapshot->step, 3);
}

constexpr Pace::Time start{1000s};

TEST(Pace, KeepsItsSpeedThoughEachWakeUpIsLate)
{
    Pace pace;
    pace.setSpeed(50);
    pace.stepBegan(start);
    for (int step = 1; step < 100; ++step)
        pace.stepBegan(pace.nextStep() + 3ms);
    EXPECT_NEAR((pace.nextStep() - start).count(), 2, 1e-6);
}

TEST(Pace, DoesNotHurryToMakeUpForAPause)
{
    Pace pace;
    pace.setSpeed(50);
    pace.stepBegan(start);
    pace.stepBegan(start + 60s);
    EXPECT_NEAR((pace.nextStep() - start).count(), 60.02, 1e-6);
}

/// The share of steps that are sampled, when a step takes 1 ms and a sample 5 ms.
double shareSampled(double speed)
{
    constexpr int steps = 2100;
    Pace pace;
    pace.setSpeed(speed);
    Pace::Time now = start;
    int samples = 0;
    for (int step = 0; step < steps; ++step) {
        now = std::max(now, pace.nextStep());
        pace.stepBegan(now);
        now += 1ms;
        if (pace.affordsSample(now)) {
            pace.sampled(now, now + 5ms);
            now += 5ms;
            ++samples;
        }
    }
    return double(samples) / steps;
}

TEST(Pace, SamplesEveryStepWhenThereIsTime)
{
    EXPECT_EQ(shareSampled(120), 1);
}

TEST(Pace, ThinsSamplesToAFifthOfTheTimeWhenThereIsNone)
{
    const double samplingPerStep = 5 * shareSampled(0);
    EXPECT_NEAR(samplingPerStep / (1 + samplingPerStep), 0.2, 0.01);
}

} // namespace
} // namespace volery
