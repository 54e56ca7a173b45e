#include "volery/engine/simulation.h"
#include "volery/metrics/neighbour_counts.h"
#include "volery/scenario/file.h"
#include "widgets/scene/frame_builder.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace volery {
namespace {

const SceneStyle& shownStyle = SceneStyle::dark();
const std::string aloof = "parameters.standard = { separation = 0, alignment = 0, cohesion = 0 }\n";

/// Runs a scenario and builds it, as a video would: without a window.
class ShownRun {
public:
    explicit ShownRun(const std::string& toml)
        : run_(parseScenario(toml, "test.toml", Catalogue::installed().schemas()).scenario,
               Catalogue::installed(), 1)
    {
    }

    const State& state() const { return run_.state(); }

    void advance(int steps)
    {
        for (int step = 0; step < steps; ++step) {
            tailRecorder_.record(state(), state().scenario->view.tailSteps);
            run_.advance();
        }
    }

    FrameData frame() { return frameOf(state()); }
    FrameData frameOf(const State& shown)
    {
        return builder_.build({std::make_shared<const State>(shown),
                               tailRecorder_.tailHistory(),
                               shown.scenario->view,
                               &shownStyle,
                               {{628, 428}}});
    }

    std::map<AgentId, Colour> coloursById()
    {
        const FrameData frameData = frame();
        std::map<AgentId, Colour> colours;
        for (int row = 0; row < state().agents.count; ++row)
            colours[state().agents.id[row]] = frameData.colouring->byRow[row];
        return colours;
    }

private:
    Simulation run_;
    TailRecorder tailRecorder_;
    FrameBuilder builder_;
};

TEST(FrameData, ClustersKeepTheirColoursThroughMergersAndSplits)
{
    // A pair flies through a trio, whose ids are higher; the last agent stays alone.
    ShownRun film(aloof + R"(
        view.colour_by = "cluster"
        metrics.link_distance = 12
        group = [{ agents = [[100, 100, 2, 0], [100, 110, 2, 0],
                             [200, 95, -2, 0], [200, 105, -2, 0], [200, 115, -2, 0], [9, 700, 2, 0]] }])");
    const auto start = film.coloursById();
    EXPECT_NE(start.at(0), start.at(2));
    int stepsMerged = 0;
    for (int step = 0; step < 50; ++step) {
        film.advance(1);
        const auto now = film.coloursById();
        stepsMerged += now.at(0) == now.at(2);
        ASSERT_EQ(now.at(0), now.at(1));
        for (const AgentId id : {2, 3, 4})
            ASSERT_EQ(now.at(id), start.at(2)) << step;
        ASSERT_EQ(now.at(5), shownStyle.loner);
    }
    EXPECT_EQ(stepsMerged, 5); // While they are less than sqrt(12^2 - 5^2) apart, closing at 4.
}

TEST(FrameData, NeighbourCountsAreThoseOfAllPairsUpToTheLimit)
{
    for (const std::string world :
         {"size = [300, 90]", "size = [150, 90, 200]", "size = [300, 90], edges = 'open'"}) {
        const ShownRun film("world = { " + world + " }");
        const State& state = film.state();
        AgentTree tree;
        tree.build(state.agents, state.scenario->world);
        for (const double radius : {0.0, 15.0, 70.0}) {
            const std::vector<int> counts
                = neighbourCounts(tree, Wrapping(state.scenario->world), radius, 150, Workers(1));
            for (int row = 0; row < state.agents.count; ++row) {
                int expected = 0;
                for (int other = 0; other < state.agents.count; ++other)
                    expected += other != row
                             && length(state.scenario->world.offset(state.position(row),
                                                                    state.position(other)))
                                    < radius;
                ASSERT_EQ(counts[row], std::min(expected, 150)) << world << ", " << radius;
            }
        }
    }
}

TEST(FrameData, TailsFollowTheirOwnAgentsAcrossEdgesBirthsDeathsAndShiftsOfOrigin)
{
    // At 300, two steps' travel is more than half the world, and the way round cannot be told.
    for (const auto& [edges, speed, hasTails] :
         {std::tuple{"wrap", 100, true}, {"wrap", 300, false}, {"open", 300, true}}) {
        // The empty group is slow, which makes the origin shift often.
        ShownRun film(fmt::format(R"(
            view.tail_steps = 40
            world.edges = "{0}"
            parameters.standard = {{ separation = 0, alignment = 0, cohesion = 0, min_speed = {1}, max_speed = {1} }}
            group = [{{ count = 2000, heading = 30, lifetime = 70, birth_rate = 0.015, birth_spread = 1 }},
                     {{ count = 0, parameters.standard = {{ min_speed = 0, max_speed = 0.1 }} }}])",
                                  edges, speed));
        film.advance(70);
        const Vec3 earlierOrigin = film.state().origin;
        film.advance(31);
        const State& state = film.state();
        ASSERT_GT(state.deaths, 2000);
        ASSERT_GT(state.agents.count, 2000) << "so that steps are skipped";
        ASSERT_EQ(state.origin != earlierOrigin, edges == std::string("open"));

        const FrameData frameData = film.frame();
        int fullTails = 0;
        for (int row = 0; row < state.agents.count; ++row) {
            const auto tail = frameData.tails.of(row);
            const double age = state.time - state.agents.birthTime[row];
            const Vec3 velocity = widened(state.agents.velocity[row]);
            for (const Tails::Point& point : tail) {
                ASSERT_LE(point.age * 40, age + 1e-9);
                ASSERT_LT(
                    length(state.position(row) - velocity * (point.age * 40) - point.position), 1);
            }
            fullTails += !tail.empty() && tail.back().age == 1;
        }
        EXPECT_EQ(fullTails > 500, hasTails) << edges << speed;
    }
}

TEST(FrameData, TheFieldsScaleIgnoresFoodAndFlickerButFollowsTheTrail)
{
    ShownRun film("behaviour = 'physarum'\nparameters.physarum.cell_size = 5");
    State state = film.state();
    std::vector<float>& cells = state.fields.front().values;
    const auto topFor = [&](float trail, float food) {
        std::ranges::fill(cells, 1e-9F);
        std::fill_n(cells.begin(), 2000, trail);
        std::fill_n(cells.begin(), 30, food);
        return film.frameOf(state).legend.front().high;
    };
    const double top = topFor(10, 10);
    EXPECT_GT(top, 10);
    EXPECT_LT(top, 20);
    EXPECT_EQ(topFor(10, 1e6), top);
    EXPECT_EQ(topFor(11, 11), top);
    EXPECT_EQ(topFor(9, 9), top);
    EXPECT_NEAR(topFor(1000, 1000) / top, 100, 25);
}

TEST(FrameData, AFieldFinerThanThePictureIsAveragedAndKeepsAThinLine)
{
    ShownRun film(R"(behaviour = "physarum"
                 world.size = [16384, 200]
                 view.field_maximum = 1
                 parameters.physarum.cell_size = 1)");
    State state = film.state();
    for (int row = 0; row < 200; ++row)
        state.fields.front().values[row * 16384 + 12'001] = 27;
    const FieldImage field = *film.frameOf(state).field;
    ASSERT_EQ(field.image.columns, 607) << "27 cells to each of 600 pixels";
    for (int column = 0; column < field.image.columns; ++column)
        EXPECT_EQ(field.image.pixels[column], column == 12'001 / 27
                                                  ? field.legend.front().colours.back()
                                                  : shownStyle.fieldGround);
}

} // namespace
} // namespace volery
