#include "../scenario/scratch_folder.h"
#include "volery/base/error.h"
#include "volery/io/outputs.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <future>

namespace volery {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class OutputFiles : public testing::Test {
protected:
    void expectRefused(const std::string& name, const std::string& cause)
    {
        EXPECT_THAT([&] { outputs->open(folder / name); },
                    ThrowsMessage<InputError>(HasSubstr(cause)))
            << name;
    }

    ScratchFolder folder;
    std::optional<Outputs> outputs{std::vector{folder.write("in.toml", "input")}};
};

TEST_F(OutputFiles, AppearOnlyWhenCommitted)
{
    const std::string large(1 << 20, 'x');
    outputs->open(folder.write("old.csv", "old")).write(large);
    outputs->open(folder / "new.csv").write("new");
    EXPECT_EQ(folder.read("old.csv"), "old");
    EXPECT_FALSE(fs::exists(folder / "new.csv"));
    outputs->commit();
    EXPECT_EQ(folder.read("old.csv"), large);
    EXPECT_EQ(folder.read("new.csv"), "new");
}

TEST_F(OutputFiles, AFullDiskLeavesNoneOfThem)
{
    outputs->open(folder.write("old.csv", "old")).write("new");
    outputs->open("/dev/full").write("more");
    EXPECT_THAT([&] { outputs->commit(); }, ThrowsMessage<RunError>(HasSubstr("No space left")));
    outputs.reset();
    EXPECT_EQ(folder.read("old.csv"), "old");
    EXPECT_THAT(folder.names(), ElementsAre("in.toml", "old.csv"));
}

TEST_F(OutputFiles, NeverOverwriteAnInputByAnyName)
{
    fs::create_symlink("in.toml", folder / "soft");
    fs::create_hard_link(folder / "in.toml", folder / "hard");
    fs::create_directory_symlink(".", folder / "here");
    for (const char* name :
         {"in.toml", "./in.toml", "soft", "hard", "here/in.toml", "none/../in.toml"})
        expectRefused(name, "would overwrite the input");
}

TEST_F(OutputFiles, NeverOverwriteEachOther)
{
    outputs->open(folder / "a.csv");
    fs::create_symlink("a.csv", folder / "link");
    for (const char* name : {"a.csv", "./a.csv", "link"})
        expectRefused(name, "the same file");
    outputs->open("/dev/null");
    EXPECT_NO_THROW(outputs->open("/dev/null"));
}

TEST_F(OutputFiles, MustBeWritable)
{
    fs::create_symlink("loop", folder / "loop");
    expectRefused("none/a.csv", "No such file or directory");
    expectRefused(".", "is a folder");
    expectRefused("new/", "is a folder");
    expectRefused("in.toml/a.csv", "Not a directory");
    expectRefused("loop", "symbolic links");
    expectRefused(std::string(300, 'a'), "too long");
}

TEST_F(OutputFiles, GoThroughLinksAndPipes)
{
    fs::create_symlink("target.csv", folder / "link");
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    auto piped = std::async(std::launch::async, [&] { return folder.read("pipe"); });
    outputs->open(folder / "pipe").write("piped");
    outputs->open(folder / "link").write("linked");
    outputs->commit();
    outputs.reset();
    EXPECT_EQ(piped.get(), "piped");
    EXPECT_EQ(folder.read("target.csv"), "linked");
    EXPECT_TRUE(fs::is_symlink(folder / "link") && fs::is_fifo(folder / "pipe"));
}

} // namespace
} // namespace volery
