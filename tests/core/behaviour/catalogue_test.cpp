#include "support/flocks.h"
#include "volery/behaviour/behaviour.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/vocabulary.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

TEST(Catalogue, LoadsTheBuildForEachInstructionSet)
{
    for (const InstructionSet set : instructionSets()) {
        EXPECT_EQ(catalogue(set).find("standard")->lanes(), 4 << static_cast<int>(set));
        EXPECT_TRUE(catalogue(set).failures().empty());
    }
}

TEST(Catalogue, ListsBehavioursInToolbarOrder)
{
    EXPECT_EQ(catalogue().schemas().front().name, "standard");
    EXPECT_EQ(catalogue().schemas().back().name, "grazer");
    EXPECT_EQ(catalogue().find("absent"), nullptr);
}

TEST(Catalogue, GivesAnOutsidePluginOneDigestWhicheverBuildItLoads)
{
    for (const InstructionSet set : instructionSets()) {
        EXPECT_EQ(catalogue(set).schemas().front().outsideBuild, "");
        EXPECT_EQ(catalogue(set).schemas().back().outsideBuild.size(), 64U);
        EXPECT_EQ(catalogue(set).schemas().back().outsideBuild,
                  catalogue().schemas().back().outsideBuild);
    }
}

TEST(Catalogue, ListsPluginsThatFailWithTheirReasonsAndGoesOn)
{
    const Catalogue found({brokenPluginFolder(), "/no/such/folder", shippedPluginFolder()},
                          InstructionSet::Baseline);
    ASSERT_EQ(found.failures().size(), 2U);
    EXPECT_EQ(found.failures()[0].file.filename(), "outdated.so");
    EXPECT_THAT(found.failures()[0].reason, HasSubstr("built for org.volery.Behaviour/0"));
    EXPECT_THAT(found.failures()[1].reason, HasSubstr("not a Qt plugin"));
    EXPECT_NE(found.find("standard"), nullptr);
}

TEST(Declaration, NamesWhatIsWrongWithIt)
{
    const Declaration sound = catalogue().find("standard")->declaration();
    EXPECT_FALSE(fault(sound));

    Declaration broken = sound;
    broken.schema.parameters[0].initial = -1;
    EXPECT_THAT(fault(broken),
                Optional(HasSubstr(
                    "\"separation\" has a default outside its allowed range, which is 0 to")));

    broken = sound;
    broken.schema.parameters[1].key = "separation";
    EXPECT_THAT(fault(broken), Optional(HasSubstr("declared twice")));

    broken = sound;
    broken.fields = {{.name = "trail"}, {.name = "trail"}};
    EXPECT_THAT(fault(broken), Optional(HasSubstr("its field \"trail\"")));

    broken = sound;
    broken.startSpeed.reset();
    EXPECT_THAT(fault(broken), Optional(HasSubstr("no starting speed")));
}

// A new key or metric cannot join the reserved ones: see declaration.cpp.
TEST(Declaration, MayTakeNoNameThatWouldBeHiddenOrRepeated)
{
    const Declaration sound = catalogue().find("standard")->declaration();
    Scenario scenario;
    const Schemas& schemas = catalogue().schemas();
    std::vector<std::string> names(itemKindNames.begin(), itemKindNames.end());
    for (const Key& key : concatenated(settingKeys(scenario, schemas),
                                       keysOf(scenario.groups.front(), {scenario, schemas})))
        names.emplace_back(key.name);
    names.emplace_back("color");
    for (const std::string& name : names) {
        Declaration broken = sound;
        broken.schema.parameters[0].key = name;
        EXPECT_THAT(fault(broken), Optional(HasSubstr("own key"))) << name;
    }

    for (const char* name :
         {"population", "polarization", "centre_z", "dropped_births", "frontness", "count", "flow",
          "step", "time", "run", "replicate", "seed", "status", "steps", "stop-time", "hash"}) {
        Declaration broken = sound;
        broken.schema.metrics = {{.name = name}};
        EXPECT_THAT(fault(broken), Optional(HasSubstr("not yet taken"))) << name;
    }
}

} // namespace
} // namespace volery::test
