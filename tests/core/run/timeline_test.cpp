#include "volery/run/event_marks.h"
#include "volery/run/runner.h"
#include "volery/run/timeline.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

const Schemas& installedSchemas()
{
    return Catalogue::installed().schemas();
}

Scenario smallFlock(const std::string& toml)
{
    return parseScenario("group = [{ name = 'all', count = 30 }]\n" + toml, "test.toml",
                         installedSchemas())
        .scenario;
}

Edit setting(const std::string& path, const Value& value)
{
    return SetValues{{{path, value}}};
}

std::string hashAt(std::int64_t step, Runner&& runner)
{
    EXPECT_TRUE(runner.seek(step, {}));
    return hashOf(runner.state());
}

std::string hashAt(std::int64_t step, const std::string& toml)
{
    return hashAt(step, Runner(smallFlock(toml), Catalogue::installed(), {}, 1));
}

struct Journey {
    explicit Journey(const Scenario& scenario, std::size_t budget = Keyframes::usualBudget)
        : runner(scenario, Catalogue::installed(), {}, 1)
        , timeline(runner, installedSchemas(), budget)
    {
    }

    /// Returns the steps that it took.
    std::int64_t goTo(std::int64_t step)
    {
        const Moment target = timeline.momentAt(step);
        timeline.approach(target);
        const std::int64_t from = timeline.now().step;
        while (timeline.now().step < step)
            timeline.advance();
        timeline.arrive(target);
        return step - from;
    }

    std::string hash() const { return hashOf(runner.state()); }

    Runner runner;
    Timeline timeline;
};

TEST(Timeline, ABranchCutsOffTheLogButNotTheScenariosOwnEvents)
{
    const std::string own = "{ step = 60, set = { alignment = 0.2 } }";
    Journey journey(smallFlock("event = [" + own + "]"));
    journey.goTo(50);
    EXPECT_EQ(journey.timeline.apply({setting("cohesion", {0.05})}), nullptr);
    journey.goTo(100);
    const std::string trunk = journey.hash();

    journey.goTo(20);
    EXPECT_EQ(journey.timeline.end(), (Moment{100, 1}));
    const auto future = journey.timeline.apply({setting("noise", {2.0})});
    EXPECT_EQ(journey.timeline.end(), (Moment{20, 1}));
    journey.goTo(100);
    EXPECT_EQ(journey.hash(),
              hashAt(100, "event = [{ step = 20, set = { noise = 2 } }, " + own + "]"));

    ASSERT_NE(future, nullptr);
    journey.timeline.approach({20, 0});
    while (journey.timeline.now().step < 20)
        journey.timeline.advance();
    journey.timeline.graft(future.get());
    EXPECT_EQ(journey.timeline.end(), (Moment{100, 1}));
    journey.goTo(100);
    EXPECT_EQ(journey.hash(), trunk);
}

TEST(Timeline, ARefusedEditCutsNothingOffAndIsNotLogged)
{
    Journey journey(smallFlock(""));
    journey.goTo(40);
    journey.goTo(10);
    EXPECT_THROW(journey.timeline.apply({ReleaseAgents{}, setting("noise", {-1.0})}), InputError);
    EXPECT_EQ(journey.timeline.end(), (Moment{40, 0}));
    EXPECT_EQ(journey.hash(), hashAt(10, ""));
    EXPECT_THAT(journey.timeline.checkpoint().run.events, IsEmpty());
}

TEST(Timeline, ASavedRunStillTellsItsLogFromItsOwnEvents)
{
    const std::string own = "{ step = 40, set = { alignment = 0.2 } }";
    Journey first(smallFlock("event = [" + own + "]"));
    first.goTo(5);
    first.timeline.apply({setting("noise", {2.0})}, Event::Origin::Pointer);
    first.goTo(40);
    first.timeline.apply({Restart{}});
    first.goTo(50);
    const Scenario run = first.timeline.checkpoint().run;
    const Scenario saved = parseScenario(toToml(run), "run.toml", installedSchemas()).scenario;
    ASSERT_EQ(saved.events, run.events);
    EXPECT_THAT(saved.events, ElementsAre(Field(&Event::origin, Event::Origin::Pointer),
                                          Field(&Event::origin, Event::Origin::Scenario),
                                          Field(&Event::origin, Event::Origin::Editing)));

    Journey journey(saved);
    EXPECT_EQ(journey.timeline.end(), (Moment{40, 2}));
    journey.goTo(50);
    EXPECT_EQ(journey.hash(), first.hash());
    journey.goTo(10);
    journey.timeline.apply({setting("noise", {1.0})});
    journey.goTo(50);
    EXPECT_EQ(
        journey.hash(),
        hashAt(50,
               "event = [{ step = 5, set = { noise = 2 } }, { step = 10, set = { noise = 1 } }, "
                   + own + "]"));
}

TEST(Timeline, EventsOfOneStepKeepTheirOrderWhateverTheirOrigins)
{
    const std::string events = "event = [{ step = 3, origin = 'edit', set = { noise = 9 } }, { "
                               "step = 3, set = { noise = 1 } }]";
    Journey journey(smallFlock(events));
    journey.goTo(20);
    EXPECT_EQ(journey.hash(), hashAt(20, events));
}

TEST(Timeline, GoesOnFromACheckpointAndBackBeforeIt)
{
    const std::string events
        = "event = [{ step = 2, restart = true }, { step = 45, restart = true }, "
          "{ step = 5, origin = 'edit', set = { noise = 2 } }]";
    Runner headless(smallFlock(events), Catalogue::installed(), {}, 1);
    while (headless.state().step < 40)
        headless.advance();
    Checkpoint checkpoint = headless.checkpoint();
    checkpoint.run.recorded = Provenance{.step = 40};

    Journey journey(checkpoint.run);
    journey.timeline.resume(checkpoint.state);
    EXPECT_EQ(journey.timeline.now(), (Moment{40, 1}));
    EXPECT_EQ(journey.goTo(60), 20);
    EXPECT_EQ(journey.hash(), hashAt(60, events));
    journey.goTo(7);
    EXPECT_EQ(journey.hash(), hashAt(7, events));
    EXPECT_EQ(journey.goTo(40), 0);

    // Its state comes back with a future that was cut off.
    journey.goTo(0);
    const auto future = journey.timeline.apply({Restart{}});
    journey.timeline.approach({});
    journey.timeline.graft(future.get());
    EXPECT_EQ(journey.goTo(40), 0);
    EXPECT_EQ(journey.hash(), hashAt(40, events));
}

TEST(Timeline, ACheckpointBeforeAStepLeadsToItAsItIsSampled)
{
    Journey journey(
        smallFlock("event = [{ step = 0, restart = true }, { step = 32, restart = true }]"));
    std::vector<std::string> sampled;
    for (std::int64_t step = 0; step <= 40; ++step) {
        journey.goTo(step);
        sampled.push_back(journey.hash());
        if (step % 8 == 0)
            journey.timeline.apply({ReleaseAgents{}});
    }
    for (const std::int64_t restingAt : {40, 32, 17, 0}) {
        journey.goTo(restingAt);
        for (std::int64_t step = 0; step <= 40; ++step) {
            Checkpoint checkpoint = journey.timeline.checkpointBefore(step);
            ASSERT_LE(step - checkpoint.state.step, 16);
            ASSERT_EQ(hashAt(step, Runner(std::move(checkpoint), Catalogue::installed(), {}, 1)),
                      sampled[step])
                << step << " from " << restingAt;
        }
        EXPECT_EQ(
            hashAt(50, Runner(journey.timeline.checkpoint(), Catalogue::installed(), {}, 1)),
            hashAt(50, Runner(journey.timeline.checkpoint().run, Catalogue::installed(), {}, 1)));
    }
}

TEST(Timeline, KeyframesStayWithinTheirBudgetAndEvenlySpread)
{
    const std::size_t one = Journey(smallFlock("")).timeline.keyframes().bytes();
    ASSERT_GT(one, sizeof(float) * 30 * 6);
    for (const std::size_t budget : {12 * one, Keyframes::usualBudget}) {
        Journey journey(smallFlock(""), budget);
        constexpr std::int64_t steps = 10'000;
        for (std::int64_t step = 0; step < steps; ++step) {
            journey.timeline.advance();
            ASSERT_LE(journey.timeline.keyframes().bytes(), budget);
            ASSERT_LE(journey.timeline.keyframes().size(), Keyframes::mostKept);
        }
        const auto kept = std::int64_t(journey.timeline.keyframes().size());
        EXPECT_GE(kept, std::min(budget / one, Keyframes::mostKept) / 2);
        for (std::int64_t step = steps - 1; step > 0; step -= 777)
            EXPECT_LE(journey.goTo(step), 2 * steps / (kept - 1));
    }
}

TEST(Timeline, WithNoRoomForKeyframesItReplaysFromTheStart)
{
    Journey journey(smallFlock(""), 0);
    journey.goTo(100);
    EXPECT_EQ(journey.timeline.keyframes().size(), 1U);
    EXPECT_EQ(journey.goTo(99), 99);
    EXPECT_EQ(journey.hash(), hashAt(99, ""));
}

TEST(EventMarks, ADragIsOneMarkAndASwitchHasItsTitle)
{
    const std::vector<Event> events{{1, setting("parameters.standard.max_speed", {3.0})},
                                    {9, setting("parameters.standard.max_speed", {4.0})},
                                    {500, setting("parameters.standard.max_speed", {5.0})},
                                    {500, setting("behaviour", {"collective-memory"})},
                                    {501, InsertItems{{Wall{}, Wall{}}}},
                                    {502, setting("wall.3.centre.x", {1.0})},
                                    {503, setting("walls.enabled", {false})}};
    std::vector<EventMark> marks;
    for (const Event& event : events)
        addMark(marks, event, installedSchemas());
    EXPECT_THAT(marks,
                ElementsAre(EventMark{1, 9, "Change max speed"},
                            EventMark{500, 500, "Change max speed"},
                            EventMark{500, 500, "Collective memory", true},
                            EventMark{501, 501, "Add 2 walls"}, EventMark{502, 502, "Change wall"},
                            EventMark{503, 503, "Walls off"}));
}

} // namespace
} // namespace volery
