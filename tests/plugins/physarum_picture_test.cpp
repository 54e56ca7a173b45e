#include "../core/scenario/scratch_folder.h"
#include "physarum_support.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Black at the top left and a fifth of that at the bottom right.
constexpr std::string_view sketch = "P2 2 2 255  0 255  255 204\n";

TEST(PhysarumPicture, IsTheStartingTrailOrLastingFood)
{
    const ScratchFolder folder;
    const std::string picture = "picture=" + folder.write("é 1.pgm", sketch).string();
    State state = stateAfter(mould(nobody, {picture, "diffusion=0", "decay=0"}), 3);
    EXPECT_EQ(cellOf(state, 29, 20), 1);
    EXPECT_EQ(cellOf(state, 30, 20), 0);
    EXPECT_EQ(cellOf(state, 30, 19), 0.2F);

    const Scenario fed = mould(
        nobody, {picture, "diffusion=0", "decay=0", "picture_feeds=true", "picture_strength=10"});
    EXPECT_EQ(massOf(stateAfter(fed, 0)), 0);
    EXPECT_EQ(massOf(stateAfter(fed, 3)), 3 * 600 * (10 + 2));

    Simulation simulation(mould(nobody), catalogue());
    simulation.apply(setting("picture", {(folder / "é 1.pgm").string()}));
    EXPECT_NEAR(massOf(simulation.state()), 600 * 1.2, 1e-3);

    // Three cells across two pixels: the middle one takes half of each.
    state = stateAfter(mould(nobody, {picture, "cell_size=20"}), 0);
    EXPECT_THAT(state.fields[0].values, testing::ElementsAre(0, 0.1F, 0.2F, 1, 0.5F, 0));
}

TEST(PhysarumPicture, ThatCannotBeReadIsRefusedWithTheCause)
{
    const ScratchFolder folder;
    const auto refusal = [&](const std::filesystem::path& file) {
        return refusalOf(mould("", {"picture=" + file.string()}));
    };
    EXPECT_THAT(refusal(folder / "absent.png"),
                AllOf(HasSubstr("parameters.physarum.picture"),
                      HasSubstr("absent.png: there is no such file")));
    EXPECT_THAT(refusalOf(scenarioFrom(R"(parameters.physarum.picture = "/absent/later.png"
                                          event = [{ step = 900, set.behaviour = "physarum" }])")),
                HasSubstr("later.png: there is no such file"));
    EXPECT_THAT(refusal(folder.path()), HasSubstr("not a file"));
    EXPECT_THAT(refusal(folder.write("empty.png", "")), HasSubstr("not a PNG"));
    EXPECT_THAT(refusal(folder.write(
                    "a.svg", "<svg xmlns='http://www.w3.org/2000/svg'><text>a</text></svg>")),
                HasSubstr("not a PNG"));
    EXPECT_THAT(refusal(folder.write("short.pgm", "P5 40 40 255\nabc")), HasSubstr("cut short"));
    EXPECT_THAT(refusal(folder.write("wide.pgm", "P5 20000 2 255\nabc")),
                HasSubstr("limit is 16384"));
}

TEST(PhysarumPicture, ThatIsCutShortIsRefusedThoughQtWouldFillItIn)
{
    using namespace std::string_literals;
    const ScratchFolder folder;
    // One black pixel each.
    const std::string gif
        = "GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"s;
    const std::string bmp
        = "BM:\0\0\0\0\0\0\0\x36\0\0\0(\0\0\0\1\0\0\0\1\0\0\0\1\0\x18\0"s + std::string(28, '\0');
    for (const std::string& bytes : {gif, bmp}) {
        const Scenario scenario = mould(nobody, {"picture=" + folder.write("dot", bytes).string()});
        EXPECT_EQ(massOf(stateAfter(scenario, 0)), 60 * 40);
        folder.write("dot", bytes.substr(0, bytes.size() - 3));
        EXPECT_THAT(refusalOf(scenario), HasSubstr("cut short"));
    }
}

TEST(PhysarumPicture, IsNamedRelativeToTheFileWhereverThatIsSaved)
{
    const ScratchFolder folder;
    create_directory(folder / "other");
    const Schemas& schemas = catalogue().schemas();
    const Scenario scenario = loadScenario(folder.write("a.toml", R"(
        parameters.physarum.picture = "art/one.png"
        event = [{ step = 1, set = { behaviour = "physarum", title = "two.png" } },
                 { step = 2, set = { Picture = "two.png" } }])"),
                                           schemas)
                                  .scenario;
    EXPECT_EQ(scenario.parameters.at("physarum").at("picture"),
              Value{(canonical(folder.path()) / "art/one.png").string()});

    saveScenario(scenario, folder / "other/b.toml", schemas);
    EXPECT_THAT(folder.read("other/b.toml"),
                AllOf(HasSubstr("\"../art/one.png\""), HasSubstr("\"../two.png\""),
                      HasSubstr("title = \"two.png\"")));
    EXPECT_EQ(loadScenario(folder / "other/b.toml", schemas).scenario, scenario);
}

} // namespace
} // namespace volery::test
