#include "../scenario/scratch_folder.h"
#include "support/flocks.h"
#include "volery/behaviour/behaviour.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The plugin "model" is made of copies of shipped ones, so that two of them can stand for an
/// earlier and a later build. Its folder's name is not UTF-8.
class PluginBuilds : public testing::Test {
protected:
    PluginBuilds() { create_directory(folder); }

    void copy(const std::string& shipped, const std::string& suffix) const
    {
        copy_file(shippedPluginFolder() / (shipped + suffix + ".so"),
                  folder / ("model" + suffix + ".so"));
    }

    Catalogue found() const
    {
        return {{folder}, std::min(InstructionSet::Avx2, supportedInstructionSet())};
    }

    static auto failsBecause(const std::string& reason)
    {
        return ElementsAre(testing::Field(&Catalogue::Failure::reason, HasSubstr(reason)));
    }

    ScratchFolder scratch;
    std::filesystem::path folder = scratch / "caf\xE9";
};

class WideBuilds : public PluginBuilds {
protected:
    void SetUp() override
    {
        if (supportedInstructionSet() < InstructionSet::Avx2
            || !exists(shippedPluginFolder() / "vicsek-avx2.so"))
            GTEST_SKIP() << "There are no builds for AVX2, or they cannot run here.";
    }
};

TEST_F(PluginBuilds, NeedOnlyTheBaseline)
{
    copy("vicsek", "");
    EXPECT_THAT(found().failures(), IsEmpty());
    EXPECT_NE(found().find("vicsek"), nullptr);
}

TEST_F(PluginBuilds, AreNotLoadedWhenCutShort)
{
    copy("vicsek", "");
    resize_file(folder / "model.so", file_size(folder / "model.so") / 2);
    EXPECT_THAT(found().failures(), failsBecause("damaged"));
}

TEST_F(WideBuilds, RunBesideTheirBaseline)
{
    copy("vicsek", "");
    copy("vicsek", "-avx2");
    EXPECT_THAT(found().failures(), IsEmpty());
    EXPECT_EQ(found().find("vicsek")->lanes(), 8);
}

TEST_F(WideBuilds, OfAnotherBaselineArePassedOverThoughNewer)
{
    copy("standard", "");
    const std::string digest = found().schemas().at(0).outsideBuild;
    copy("vicsek", "-avx2");
    copy("vicsek", "-avx512");
    const Catalogue mixed = found();
    EXPECT_THAT(mixed.failures(), failsBecause("another build than model.so"));
    ASSERT_EQ(mixed.find("vicsek"), nullptr);
    EXPECT_EQ(mixed.find("standard")->lanes(), 4);
    EXPECT_EQ(mixed.schemas().at(0).outsideBuild, digest);
}

TEST_F(WideBuilds, DoNotStandInForABaselineThatIsGoneOrDamaged)
{
    copy("vicsek", "-avx2");
    EXPECT_THAT(found().failures(), failsBecause("only beside the model.so"));
    scratch.write("caf\xE9/model.so", "half a file");
    EXPECT_THAT(found().failures(), failsBecause("damaged"));
    EXPECT_THAT(found().schemas(), IsEmpty());
}

} // namespace
} // namespace volery::test
