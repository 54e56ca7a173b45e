#include "fixtures.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/paths.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

using testing::ElementsAre;

Scenario withWallsCalled(const std::vector<std::string>& names)
{
    Scenario scenario;
    for (const std::string& name : names)
        scenario.walls.push_back({static_cast<ItemId>(scenario.walls.size()), name, Circle{{}, 1}});
    return scenario;
}

/// The names of the walls whose radius the setting changes.
std::vector<std::string> wallsSetBy(const std::string& text, Scenario scenario)
{
    applyEdit(scenario, testSchemas(), SetValues{{parseAssignment(text, scenario, testSchemas())}});
    std::erase_if(scenario.walls,
                  [](const Wall& wall) { return std::get<Circle>(wall.shape).radius == 1; });
    std::vector<std::string> names(scenario.walls.size());
    std::ranges::transform(scenario.walls, names.begin(), &Wall::name);
    return names;
}

TEST(Quoting, LetsASettingNameAnyItem)
{
    const Scenario scenario = withWallsCalled({"a", "a=b", "c,d", "\"a\"", "e\"=\\"});
    for (const auto& [text, name] : std::map<std::string, std::string>{
             {R"(wall."a=b".radius=3)", "a=b"},
             {R"(wall.'A=B'.radius = 3)", "a=b"},
             {R"("wall.a=b.radius"=3)", "a=b"},
             {R"(wall."c,d".radius=3)", "c,d"},
             {R"(wall."e\"=\\".radius=3)", "e\"=\\"},
             {R"(wall."a".radius=3)", "\"a\""},
             {R"(wall.'a'.radius=3)", "a"},
         })
        EXPECT_THAT(wallsSetBy(text, scenario), ElementsAre(name)) << text;

    for (const Wall& wall : scenario.walls) {
        const std::string written
            = fullPath(scenario, testSchemas(), "wall." + std::to_string(wall.id) + ".radius");
        EXPECT_THAT(wallsSetBy(written + "=3", scenario), ElementsAre(wall.name));
    }
    EXPECT_EQ(parseAssignment("title=wall.a.b=c", scenario, testSchemas()),
              (Assignment{"title", {std::string("wall.a.b=c")}}));
    EXPECT_THAT(refusalOf([&] { wallsSetBy(R"(wall."a=c".radius=3)", scenario); }),
                testing::HasSubstr("unknown wall \"a=c\""));
}

TEST(Quoting, WorksInRampsAndEvents)
{
    const Scenario scenario = parsed(R"(
        wall = [{ name = "a=b,c", shape = "circle", centre = [0, 0], radius = 1 }]
        ramp = [{ parameter = 'wall."a=b,c".radius', points = [[0, 2]] }]
        event = [{ step = 1, set = { 'wall."a=b,c".centre.x' = 5, wall."a=b,c".centre.y = 6 } }]
    )");
    EXPECT_EQ(scenario.ramps.front().path, "wall.a=b,c.radius");
    EXPECT_EQ(parsed(toToml(scenario)), scenario);
}

} // namespace
} // namespace volery
