#include "support/flocks.h"
#include "volery/behaviour/behaviour.h"
#include "volery/engine/explainer.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <numbers>
#include <set>

namespace volery::test {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;

std::vector<SteeringBreakdown> breakdownsOf(const State& state)
{
    std::vector<Explainer::Request> requests;
    for (const Agent& agent : agentsOf(state))
        requests.push_back({agent.id});
    return Explainer().explain(state, catalogue(), requests);
}

SteeringBreakdown firstBreakdownOf(const std::string& toml)
{
    return breakdownsOf(Simulation(scenarioFrom(toml), catalogue(), 1).state()).at(0);
}

const SteeringBreakdown::Term& termOf(const SteeringBreakdown& breakdown, const std::string& name)
{
    for (const auto* terms : {&breakdown.rules, &breakdown.limits}) {
        if (const auto found = std::ranges::find(*terms, name, &SteeringBreakdown::Term::name);
            found != terms->end())
            return *found;
    }
    throw std::runtime_error("No term " + name);
}

MATCHER_P(isNear, expected, "")
{
    *result_listener << fmt::format("({}, {}, {})", arg.x(), arg.y(), arg.z());
    return length(arg - expected) < 1e-5;
}

/// Expects every account to add up to what the step then does, and adds the names of the terms that
/// had a length to `acted`.
void checkStep(Simulation& simulation, std::set<std::string>& acted)
{
    const std::vector<Agent> before = agentsOf(simulation.state());
    const std::vector<SteeringBreakdown> breakdowns = breakdownsOf(simulation.state());
    simulation.advance();
    const std::vector<Agent> after = agentsOf(simulation.state());

    for (const Agent& agent : before) {
        const auto breakdown = std::ranges::find(breakdowns, agent.id, &SteeringBreakdown::id);
        const auto moved = std::ranges::find(after, agent.id, &Agent::id);
        ASSERT_EQ(moved == after.end(), breakdown == breakdowns.end() || breakdown->isRemoved);
        if (moved == after.end()) {
            acted.insert("removal");
            continue;
        }
        ASSERT_EQ(breakdown->change(), moved->velocity - agent.velocity) << "agent " << agent.id;

        Vec3 sum = breakdown->base();
        double size = length(agent.velocity) + length(moved->velocity);
        for (const auto* terms : {&breakdown->rules, &breakdown->limits}) {
            for (const SteeringBreakdown::Term& term : *terms) {
                sum += term.vector;
                size += length(term.vector);
                if (term.vector != Vec3{})
                    acted.insert(term.name);
                if (term.asked != term.vector)
                    acted.insert("force limit");
            }
        }
        ASSERT_LE(length(sum - moved->velocity), 2e-6 * size) << "agent " << agent.id;
    }
}

struct Inspected {
    std::string behaviour;
    std::string parameters;
    std::vector<std::string> mustAct;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name
void PrintTo(const Inspected& each, std::ostream* out)
{
    *out << each.behaviour << ": " << each.parameters;
}

std::string crowdedWorld(const Inspected& each, int dimensions, const char* edges,
                         const char* contact)
{
    const char* z = dimensions == 3 ? ", 40" : "";
    return fmt::format(R"(
        behaviour = "{0}"
        dt = 0.7
        world = {{ size = [300, 200{2}], edges = "{3}" }}
        walls = {{ contact = "{4}", block_sight = true }}
        parameters.{0} = {{ {1} }}
        group = [{{ count = 110 }}, {{ count = 40 }}]
        wall = [{{ shape = "doorway", points = [[150, 0], [150, 200]], thickness = 4, width = 50 }}]
        zone = [{{ kind = "exit", shape = "circle", centre = [40, 160], radius = 15 }}]
        marker = [{{ kind = "goal", position = [280, 30{2}] }},
                  {{ kind = "attractor", position = [200, 100{2}] }},
                  {{ kind = "predator", position = [80, 60{2}], radius = 50 }},
                  {{ kind = "obstacle", position = [230, 150{2}], radius = 15 }}]
        event = [{{ step = 5, set = {{ dt = 1.3 }} }}, {{ step = 9, remove.agents = [3, 4] }},
                 {{ step = 12, insert.wall = {{ shape = "circle", centre = [90, 120], radius = 25 }} }}]
        )",
                       each.behaviour, each.parameters, z, edges, contact);
}

class Breakdowns : public testing::TestWithParam<Inspected> { };

TEST_P(Breakdowns, AddUpToTheChangeThatTheNextStepMakes)
{
    for (const int dimensions :
         catalogue().find(GetParam().behaviour)->declaration().schema.dimensions) {
        std::set<std::string> acted;
        for (const auto& [edges, contact] : {std::pair{"wrap", "reflect"},
                                             {"reflect", "slide"},
                                             {"remove", "remove"},
                                             {"open", "reflect"}}) {
            SCOPED_TRACE(fmt::format("{}D, {} edges", dimensions, edges));
            const Scenario scenario
                = scenarioFrom(crowdedWorld(GetParam(), dimensions, edges, contact));
            Simulation simulation(scenario, catalogue(), 2);
            constexpr int steps = 20;
            for (int step = 0; step < steps; ++step)
                ASSERT_NO_FATAL_FAILURE(checkStep(simulation, acted)) << "step " << step;
            EXPECT_EQ(hashOf(simulation.state()), hashAfter(scenario, steps));
        }
        EXPECT_THAT(acted, IsSupersetOf(GetParam().mustAct));
        EXPECT_THAT(acted, IsSupersetOf({"contact", "removal"}));
        EXPECT_FALSE(acted.contains(std::string(SteeringBreakdown::unexplained)));
        EXPECT_EQ(acted.contains("noise"), std::ranges::count(GetParam().mustAct, "noise") > 0);
    }
}

std::vector<Inspected> inspectedCases()
{
    const std::vector<std::string> around{"walls", "predators", "attractors"};
    const auto with = [](std::vector<std::string> names, const std::vector<std::string>& more) {
        names.insert(names.end(), more.begin(), more.end());
        return names;
    };
    std::vector<Inspected> result;
    for (const std::string boid : {"standard", "directed"}) {
        auto rules = with(around, {"separation", "alignment", "cohesion", "speed limits"});
        if (boid == "directed")
            rules.emplace_back("goal");
        for (const char* arbitration : {"sum", "priority", "average"}) {
            result.push_back({boid, fmt::format("arbitration = '{}'", arbitration), rules});
            result.push_back(
                {boid,
                 fmt::format("arbitration = '{}', max_force = 0.4, max_turn_rate = 3", arbitration),
                 with(rules, {"force limit", "turn limit"})});
        }
        result.push_back({boid, "noise = 10", with(rules, {"noise"})});
        result.push_back(
            {boid, "noise = 10, max_turn_rate = 3", with(rules, {"noise", "turn limit"})});
    }
    const auto zonal = with(around, {"repulsion", "attraction", "normalising", "turn limit"});
    result.insert(
        result.end(),
        {{"collective-memory", "noise = 0, memory_weight = 0.3",
          with(zonal, {"orientation", "memory"})},
         {"collective-memory", "noise = 30", with(zonal, {"noise"})},
         {"leadership", "noise = 0, preference_weight = 0.5",
          with(zonal, {"alignment", "preference"})},
         {"vicsek", "noise = 0", with(around, {"alignment", "normalising"})},
         {"vicsek", "noise = 0, noise_kind = 'vectorial'", {"alignment"}},
         {"vicsek", "noise = 0.3, noise_kind = 'vectorial'", {"noise"}},
         {"physarum", "exclusive = false", {"turn"}},
         {"physarum", "exclusive = true, turning = 'gradual', jitter = 5", {"turn", "held back"}}});
    return result;
}

INSTANTIATE_TEST_SUITE_P(EveryBehaviour, Breakdowns, testing::ValuesIn(inspectedCases()));

TEST(Explainer, MindsAnEventThatSwitchesTheBehaviourOrRestartsTheFlock)
{
    Simulation simulation(scenarioFrom(R"(
        group = [{ count = 3000 }]
        event = [{ step = 1, set = { behaviour = "vicsek" } }, { step = 2, set = { behaviour = "physarum" } },
                 { step = 3, set = { behaviour = "directed" } }, { step = 4, restart = true }])"),
                          catalogue(), 2);
    std::set<std::string> acted;
    for (int step = 0; step < 6; ++step)
        ASSERT_NO_FATAL_FAILURE(checkStep(simulation, acted)) << "step " << step;
    EXPECT_THAT(acted, IsSupersetOf({"cohesion", "noise", "turn", "removal"}));
    EXPECT_FALSE(acted.contains(std::string(SteeringBreakdown::unexplained)));
}

TEST(Explainer, GivesEachLimitItsOwnShare)
{
    // The attractor asks for 0.08 * 100 to the left, and gets 4. That would be a turn of 53 degrees
    // at a speed of 5; it gets 30 degrees at 3.5, and the wall then mirrors it.
    const SteeringBreakdown breakdown = firstBreakdownOf(R"(
        parameters.standard = { max_force = 4, max_turn_rate = 30, max_speed = 3.5, wall_weight = 0 }
        marker = [{ kind = "attractor", position = [100, 200], strength = 0.08 }]
        wall = [{ shape = "line", points = [[101, 0], [101, 300]], thickness = 0 }]
        group = [{ agents = [[100, 100, 3, 0]] }])");
    const Vec3 heading{std::numbers::sqrt3 / 2, 0.5, 0};
    EXPECT_THAT(termOf(breakdown, "attractors").asked, isNear(Vec3{0, 8, 0}));
    EXPECT_THAT(termOf(breakdown, "attractors").vector, isNear(Vec3{0, 4, 0}));
    EXPECT_THAT(termOf(breakdown, "turn limit").vector, isNear(heading * 5 - Vec3{3, 4, 0}));
    EXPECT_THAT(termOf(breakdown, "speed limits").vector, isNear(heading * -1.5));
    EXPECT_THAT(termOf(breakdown, "contact").vector, isNear(Vec3{-7 * heading.x(), 0, 0}));
}

TEST(Explainer, GivesDirectionsAsVelocities)
{
    const SteeringBreakdown breakdown = firstBreakdownOf(R"(
        behaviour = "leadership"
        parameters.leadership = { speed = 2, noise = 0, max_turn_rate = 30, preference_weight = 1, preferred_direction = 90 }
        group = [{ agents = [[100, 100, 2, 0]] }])");
    const Vec3 desired = unit(Vec3{1, 1, 0}) * 2;
    EXPECT_TRUE(breakdown.steersHeading);
    EXPECT_THAT(termOf(breakdown, "alignment").vector, isNear(Vec3{2, 0, 0}));
    EXPECT_THAT(termOf(breakdown, "preference").vector, isNear(Vec3{0, 2, 0}));
    EXPECT_THAT(termOf(breakdown, "normalising").vector, isNear(desired - Vec3{2, 2, 0}));
    EXPECT_THAT(termOf(breakdown, "turn limit").vector,
                isNear(Vec3{std::numbers::sqrt3, 1, 0} - desired));
}

TEST(Explainer, ListsNeighboursAcrossWrappedEdgesAndCountsThoseItLeavesOut)
{
    const Simulation simulation(scenarioFrom(R"(
        world.size = [400, 400, 400]
        group = [{ agents = [[395, 5, 200, 2, 0, 0], [15, 395, 200, 2, 0, 0], [45, 5, 230, 2, 0, 0], [350, 5, 200, 2, 0, 0]] }])"),
                                catalogue(), 1);
    const SteeringBreakdown breakdown = breakdownsOf(simulation.state()).front();
    ASSERT_EQ(breakdown.sights.size(), 2U);
    EXPECT_EQ(breakdown.sights[0].radiusKey, "separation_radius");
    EXPECT_THAT(breakdown.sights[0].offsets, ElementsAre(Vec3{20, -10, 0}));
    EXPECT_THAT(breakdown.sights[1].ids, testing::UnorderedElementsAre(1, 2)); // 3 is behind it.
    EXPECT_EQ(breakdown.sights[1].centre, (Vec3{35, -5, 15}));

    const std::array<Explainer::Request, 2> requests{{{77}, {0, 1}}};
    const std::vector<SteeringBreakdown> brief
        = Explainer().explain(simulation.state(), catalogue(), requests);
    ASSERT_EQ(brief.size(), 1U);
    EXPECT_EQ(brief[0].sights[1].ids.size(), 1U);
    EXPECT_EQ(brief[0].sights[1].count, 2U);
    EXPECT_EQ(brief[0].sights[1].centre, breakdown.sights[1].centre);
}

TEST(Explainer, CountsEachNeighbourInOneZoneAloneButUnderEachRuleThatItActsIn)
{
    // The others are 3, 10, 15 and 50 ahead.
    const auto idsUnder = [](const std::string& behaviour, const std::string& parameters) {
        const SteeringBreakdown breakdown = firstBreakdownOf(fmt::format(R"(
            behaviour = "{0}"
            parameters.{0} = {{ {1} }}
            group = [{{ agents = [[100, 100, 2, 0], [103, 100, 2, 0], [110, 100, 2, 0], [115, 100, 2, 0], [150, 100, 2, 0]] }}])",
                                                                         behaviour, parameters));
        std::map<std::string, std::set<AgentId>> ids;
        for (const SteeringBreakdown::Sight& sight : breakdown.sights) {
            EXPECT_EQ(sight.count, sight.ids.size());
            ids[sight.radiusKey.substr(0, sight.radiusKey.find('_'))].insert(sight.ids.begin(),
                                                                             sight.ids.end());
        }
        return ids;
    };
    using Ids = std::map<std::string, std::set<AgentId>>;
    EXPECT_EQ(idsUnder("collective-memory", ""),
              (Ids{{"repulsion", {1}}, {"orientation", {2, 3}}, {"attraction", {4}}}));
    EXPECT_EQ(idsUnder("collective-memory", "orientation_radius = 60, attraction_radius = 12"),
              (Ids{{"repulsion", {1}}, {"orientation", {2, 3, 4}}, {"attraction", {}}}));
    EXPECT_EQ(idsUnder("collective-memory", "repulsion_radius = 12, orientation_radius = 5"),
              (Ids{{"repulsion", {1, 2}}, {"orientation", {}}, {"attraction", {3, 4}}}));
    EXPECT_EQ(idsUnder("leadership", ""), (Ids{{"repulsion", {1, 2}}, {"interaction", {3, 4}}}));
    EXPECT_EQ(idsUnder("standard", ""),
              (Ids{{"separation", {1, 2, 3}}, {"neighbour", {1, 2, 3, 4}}}));
}

TEST(Explainer, EveryShippedRuleHasAColourOfItsOwn)
{
    for (const char* behaviour :
         {"standard", "directed", "collective-memory", "physarum", "leadership", "vicsek"}) {
        const SteeringBreakdown breakdown
            = firstBreakdownOf(fmt::format("behaviour = '{}'", behaviour));
        std::set<std::string> colours{""};
        for (const SteeringBreakdown::Term& rule : breakdown.rules)
            EXPECT_TRUE(colours.insert(rule.colour).second) << behaviour << ": " << rule.name;
        EXPECT_GT(colours.size(), 1U);
    }
}

TEST(Explainer, OwnsUpToWhatABehaviourDoesNotShow)
{
    Simulation simulation(scenarioFrom("behaviour = 'grazer'\nparameters.grazer.wander = 20"),
                          catalogue(), 1);
    std::set<std::string> acted;
    checkStep(simulation, acted);
    EXPECT_THAT(acted, ElementsAre(SteeringBreakdown::unexplained));
}

} // namespace
} // namespace volery::test
