#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/version.h"
#include "volery/run/provenance.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

/// For a run that switches to vicsek. An empty build is the shipped one.
std::vector<std::string> warningsWith(const std::string& plugin, const std::string& recorded,
                                      const std::string& installed)
{
    Schemas schemas = Catalogue::installed().schemas();
    std::ranges::find(schemas, plugin, &BehaviourSchema::name)->outsideBuild = installed;
    Scenario run
        = parseScenario("event = [{ step = 5, set.behaviour = 'Vicsek' }]", "", schemas).scenario;
    run.recorded = {.engineRevision = engineRevision};
    if (!recorded.empty())
        run.recorded->plugins[plugin] = recorded;
    return replayWarnings(run, schemas, "run.toml");
}

TEST(ReplayWarnings, NameAPluginInUseThatIsNotTheRecordedOne)
{
    for (const std::string recorded : {"", "a"}) {
        for (const std::string installed : {"", "a", "b"}) {
            const std::size_t expected = recorded == installed ? 0 : 1;
            EXPECT_EQ(warningsWith("standard", recorded, installed).size(), expected);
            EXPECT_EQ(warningsWith("vicsek", recorded, installed).size(), expected);
            EXPECT_THAT(warningsWith("physarum", recorded, installed), testing::IsEmpty());
        }
    }
    EXPECT_THAT(warningsWith("vicsek", "a", ""),
                testing::ElementsAre(testing::HasSubstr("another build of the plugin \"vicsek\"")));
}

} // namespace
} // namespace volery
