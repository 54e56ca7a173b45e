#include "fixtures.h"
#include "volery/base/stray_bytes.h"
#include "volery/scenario/assignments.h"

#include <gmock/gmock.h>

#include <random>

namespace volery {
namespace {

TEST(StrayBytes, AreWrittenAsPrivateUseCharacters)
{
    EXPECT_EQ(escapedStrayBytes("café ☃ \U0001F426"), "café ☃ \U0001F426");
    EXPECT_EQ(escapedStrayBytes("caf\xE9.png"), "caf\U0010FEE9.png");
    EXPECT_EQ(parsed(R"(background.picture = "caf\U0010FEE9.png")").background.picture,
              "caf\xE9.png");
    EXPECT_EQ(parseValue("\"caf\xE9.png\""), Value{std::string("caf\xE9.png")});
}

TEST(StrayBytes, ComeBackFromASavedScenario)
{
    const std::vector<std::string> pieces{"a",    "é",        "\xE9",       "\x80",
                                          "\xFF", "\xC0",     "\xED\xA0",   "\xF4\x8F",
                                          "\xBA", "\xF4\x90", "\U0010FE80", "\\"};
    std::mt19937 random(1);
    for (int trial = 0; trial < 300; ++trial) {
        Scenario scenario;
        for (int piece = 0; piece < 5; ++piece)
            scenario.background.picture += pieces[random() % pieces.size()];
        ASSERT_EQ(parsed(toToml(scenario)).background.picture, scenario.background.picture);
    }
}

} // namespace
} // namespace volery
