#include "support/flocks.h"
#include "volery/base/error.h"
#include "volery/engine/event_batch.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

namespace volery::test {
namespace {

/// Runs of one kind of edit, so that some are batched under a behaviour with a field too.
std::string randomLayoutEvents(std::mt19937& random)
{
    const auto place = [&] { return fmt::format("[{}, {}]", random() % 200, random() % 200); };
    std::string text;
    std::vector<int> walls;
    std::size_t kind = 0;
    for (int event = 0; event < 60; ++event) {
        kind = random() % 3 == 0 ? random() % 9 : kind;
        text += "[[event]]\nstep = 8\n";
        if (kind == 1 && !walls.empty()) {
            text += fmt::format("remove.wall = 'w{}'\n", walls.back());
            walls.pop_back();
        } else if (kind == 2 && !walls.empty()) {
            text += fmt::format("set.wall.w{}.centre = {}\n", walls[random() % walls.size()],
                                place());
        } else if (kind == 3) {
            text += fmt::format(
                "insert.marker = {{ kind = 'obstacle', radius = 5, position = {} }}\n", place());
        } else if (kind == 4) {
            text += fmt::format("remove.zone = 0\n[[event]]\nstep = 8\ninsert.zone = {{ kind = "
                                "'exit', shape = 'circle', radius = 30, centre = {} }}\n",
                                place());
        } else if (kind == 7) {
            text += fmt::format("insert.group = {{ count = {} }}\n", random() % 4);
        } else if (kind == 8) {
            text += fmt::format("set.parameters.standard.max_speed = {}\n", 7 + random() % 4);
        } else if (kind == 5) {
            text += "release.count = 2\n";
        } else {
            text += fmt::format("insert.wall = {{ name = 'w{}', shape = 'rectangle', size = [{}, "
                                "4], centre = {} }}\n",
                                walls.emplace_back(event), 1 + random() % 30, place());
        }
    }
    return text;
}

TEST(EventBatch, HasTheResultOfItsEventsOneByOne)
{
    std::mt19937 random(1);
    for (const char* behaviour : {"standard", "physarum"}) {
        for (const char* edges : {"wrap", "reflect", "wrap", "remove"}) {
            Scenario scenario = scenarioFrom(
                fmt::format("behaviour = '{}'\nworld = {{ size = [200, 200], edges = '{}' }}\n"
                            "group = [{{ count = 150 }}]\n"
                            "zone = [{{ kind = 'exit', shape = 'circle', radius = 30, centre = "
                            "[90, 90] }}]\n{}",
                            behaviour, edges, randomLayoutEvents(random)));
            const std::string together = hashAfter(scenario, 12);

            const std::vector<Event> events = std::exchange(scenario.events, {});
            Simulation simulation(scenario, catalogue(), 1);
            advance(simulation, 8);
            for (const Event& event : events)
                simulation.apply(event.edit);
            advance(simulation, 4);
            EXPECT_EQ(hashOf(simulation.state()), together) << behaviour << ' ' << edges;
        }
    }
}

TEST(EventBatch, EndsAtAWallThatCoversAnAgent)
{
    std::string text = "group = [{ agents = [[500, 50, 1, 0]] }]\n";
    for (int x = 0; x < 1000; ++x)
        text += fmt::format("[[event]]\nstep = 0\ninsert.wall = {{ shape = 'circle', radius = "
                            "0.25, centre = [{}, 50] }}\n",
                            x);
    Simulation simulation(scenarioFrom(text), catalogue(), 1);
    EXPECT_EQ(batchableEvents(simulation.state(), catalogue().schemas()), 500U);
    advance(simulation, 1);
    EXPECT_EQ(simulation.state().scenario->walls.size(), 1000U);
    EXPECT_EQ(simulation.state().eventsDone, 1000U);
}

TEST(EventBatch, StopsAtTheEventThatFails)
{
    Simulation simulation(scenarioFrom(R"(
        wall = [{ shape = "circle", centre = [50, 50], radius = 20 }]
        event = [
            { step = 0, insert.group.count = 1 },
            { step = 0, insert.group = { region = { shape = "circle", centre = [50, 50], radius = 5 } } },
            { step = 0, insert.group.count = 1 },
        ]
    )"),
                          catalogue(), 1);
    EXPECT_EQ(batchableEvents(simulation.state(), catalogue().schemas()), 3U);
    EXPECT_THAT([&] { simulation.advance(); },
                testing::Throws<InputError>(testing::Property(&InputError::path, "event.1")));
    EXPECT_EQ(simulation.state().agents.count, 401);
}

} // namespace
} // namespace volery::test
