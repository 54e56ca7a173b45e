#include "fixtures.h"
#include "scratch_folder.h"
#include "volery/scenario/difference.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/lists.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace volery {
namespace {

template <typename T>
T oneOf(const std::vector<T>& options)
{
    return *rc::gen::elementOf(options);
}

int below(int end)
{
    return *rc::gen::resize(100, rc::gen::inRange(0, end));
}

/// Whole numbers, short decimals and ones that need all their digits, at many sizes.
double anyLength()
{
    return below(1000) / oneOf<double>({1, 10, 1000, 3, 7e9, 1e-7});
}

Vec2 anyPoint()
{
    return {anyLength(), anyLength() - 50};
}

std::string anyText()
{
    std::string text;
    for (int piece = below(4); piece > 0; --piece)
        text += oneOf<std::string>({"a", "B", "7", " ", "é", "鳥", "\"", "'", "\\", "#", "=", "[",
                                    "\n", "\t", "\x7f", std::string(1, '\0'), "."});
    return text;
}

Shape anyShape()
{
    const Vec2 point = anyPoint();
    return oneOf<Shape>({
        Rectangle{point, {anyLength(), 1}, anyLength()},
        Ellipse{point, {2, anyLength()}},
        Circle{point, anyLength(), oneOf<std::optional<double>>({{}, {}, 0, 2.5})},
        Polygon{{{0, 0}, {90, 0}, {0, 90 + anyLength()}}, {{{1, 1}, {2, 1}, {1, 2}}}},
        Line{std::vector(2 + below(9), point), anyLength(), below(2) == 0},
        Doorway{{point, anyPoint()}, anyLength(), 0.1, 0.25},
    });
}

template <typename T>
std::optional<T> maybe(const T& value)
{
    return below(2) == 0 ? std::optional(value) : std::nullopt;
}

Item anyItem()
{
    const ItemId id = below(8);
    const Vec3 position = lifted(anyPoint(), oneOf<double>({0, 0, 1.5}));
    switch (below(6)) {
    case 0:
        return Group{id,
                     anyText(),
                     below(9),
                     {},
                     "#010203",
                     maybe(anyShape()),
                     maybe(anyLength()),
                     anyLength(),
                     0.5,
                     12,
                     {{"elsewhere", {{anyText(), {anyText()}}}}}};
    case 1:
        return Group{.id = id, .name = anyText(), .agents = {{{1, 2, position.z()}, {0.1, -3, 0}}}};
    case 2:
        return Wall{id, anyText(), anyShape()};
    case 3:
        return Marker{id,          anyText(), MarkerKind{below(5)}, position,
                      anyLength(), 0,         maybe(below(3))};
    case 4:
        return Zone{id, anyText(), ZoneKind{below(3)}, anyShape(), maybe(0), below(2) * 0.5};
    default:
        return Ramp{id,
                    oneOf<std::string>({"max_speed", "wall.door.at", "group.0.count"}),
                    {{below(9), 1}, {50, 0.75}},
                    Ramp::Between{below(2)}};
    }
}

Assignment anyAssignment()
{
    const auto pick = [](const std::vector<std::string>& texts) {
        return setting({oneOf(texts)}).assignments.front();
    };
    return oneOf<Assignment>({
        {oneOf<std::string>({"title", "description", "group.1.name", "wall.3.name"}), {anyText()}},
        {oneOf<std::string>({"dt", "seed", "cohesion", "view.width", "group.0.min_speed",
                             "wall.0.centre.x", "marker.0.radius", "world.capacity"}),
         oneOf<Value>({{anyLength()}, {}})},
        pick({"world.size=[700, 500.5, 30]", "world.edges=open", "behaviour=trail-maker",
              "view.follow=false", "walls.block_sight=true", "group.0.region={}", "parameters={}",
              "group.1.region={ shape = 'ellipse', centre = [1, 2], size = [3, 4] }"}),
    });
}

Edit anyEdit()
{
    switch (below(9)) {
    case 0:
        return RemoveItems{{{itemKinds[below(5)], below(5)}}};
    case 1:
        return ReleaseAgents{below(3), below(9), maybe(anyShape())};
    case 2:
        return RemoveAgents{std::vector<std::int64_t>(below(3), below(99))};
    case 3:
        return Restart{maybe(anyShape())};
    case 4:
    case 5:
        return below(2) == 0 ? InsertItems{{anyItem()}} : InsertItems{{anyItem(), anyItem()}};
    default:
        return SetValues{{anyAssignment()}};
    }
}

bool isValid(const Scenario& scenario)
{
    return refusalOf([&] { validate(scenario, testSchemas()); }) == "accepted";
}

/// Grown by random edits of the set-up and then random events, keeping those that are allowed.
Scenario anyScenario()
{
    Scenario scenario = parsed(richToml);
    scenario.events.clear();
    for (int edits = below(25); edits > 0; --edits) {
        Scenario edited = scenario;
        if (refusalOf([&] { applyEdit(edited, testSchemas(), anyEdit()); }) != "accepted")
            RC_ASSERT(edited == scenario);
        else if (isValid(edited))
            scenario = edited;
    }
    for (int events = below(15), step = 0; events > 0; --events, step += below(3)) {
        scenario.events.push_back({step, anyEdit()});
        if (!isValid(scenario))
            scenario.events.pop_back();
    }
    return scenario;
}

TEST(Writing, AnyScenarioReadsBackEqual)
{
    EXPECT_TRUE(rc::check([] {
        const Scenario scenario = anyScenario();
        const std::string toml = toToml(scenario);
        RC_LOG() << toml;
        RC_ASSERT(parsed(toml) == scenario);
    }));
}

TEST(Writing, AnEditThatIsAcceptedLeavesAValidSetUp)
{
    EXPECT_TRUE(rc::check([] {
        Scenario scenario = anyScenario();
        scenario.events.clear();
        for (int edits = 0; edits < 20; ++edits) {
            refusalOf([&] { applyEdit(scenario, testSchemas(), anyEdit()); });
            scenario.ramps.clear();
            RC_ASSERT(isValid(scenario));
        }
    }));
}

TEST(Difference, UndoesAndRedoesAnyEdit)
{
    const auto expectLeadsTo = [](Scenario from, const Scenario& to) {
        for (const Edit& edit : editsBetween(from, to, testSchemas()))
            applyEdit(from, testSchemas(), edit);
        from.view = to.view;
        RC_ASSERT(toToml(from) == toToml(to));
        RC_ASSERT(from == to);
    };
    EXPECT_TRUE(rc::check([&] {
        Scenario scenario = anyScenario();
        scenario.events.clear();
        for (int edits = 0; edits < 20; ++edits) {
            const Scenario before = scenario;
            refusalOf([&] { applyEdit(scenario, testSchemas(), anyEdit()); });
            expectLeadsTo(scenario, before);
            expectLeadsTo(before, scenario);
        }
    }));
}

TEST(Difference, TouchesNothingElseAndBringsRampsBack)
{
    const Scenario before = parsed(richToml);
    Scenario after = before;
    EXPECT_THAT(editsBetween(before, after, testSchemas()), testing::IsEmpty());
    applyEdit(after, testSchemas(), setting({"wall.door.width=30", "cohesion=1", "max_speed=9"}));
    EXPECT_EQ(editsBetween(after, before, testSchemas()),
              (Edits{SetValues{{{"parameters.standard.cohesion", {0.005}},
                                {"parameters.standard.max_speed", {}},
                                {"wall.0.width", {80.0}}}},
                     InsertItems{{before.ramps.front()}}}));
}

TEST(Writing, ATidyFileIsWrittenBackAsItWas)
{
    EXPECT_EQ(toToml(parsed(richToml)), richToml);
}

TEST(Writing, NumbersAreShortAndExact)
{
    Scenario scenario;
    scenario.markers = {{.position = {0.1 + 0.2, -0.0, 0}, .radius = 5e-324, .strength = 0.005}};
    const std::string toml = toToml(scenario);
    EXPECT_THAT(toml, testing::EndsWith("position = [0.30000000000000004, -0.0]\n"
                                        "radius = 5e-324\nstrength = 0.005\n"));
    EXPECT_EQ(toToml(parsed(toml)), toml);
}

TEST(Writing, SavingReplacesTheFileOrSaysWhyNot)
{
    const ScratchFolder folder;
    const Scenario scenario = parsed(richToml);
    saveScenario(scenario, folder.write("é a.toml", "old"), testSchemas());
    EXPECT_EQ(loadScenario(folder / "é a.toml", testSchemas()).scenario, scenario);
    EXPECT_THROW(saveScenario(scenario, folder / "no/such/folder.toml", testSchemas()), RunError);
    EXPECT_THROW(
        saveScenario({.title = std::string(33 << 20, 'a')}, folder / "é a.toml", testSchemas()),
        RunError);
    EXPECT_EQ(folder.read("é a.toml"), richToml);
    EXPECT_THAT(folder.names(), testing::ElementsAre("é a.toml"));
}

} // namespace
} // namespace volery
