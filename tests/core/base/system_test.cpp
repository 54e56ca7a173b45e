#include "../scenario/scratch_folder.h"
#include "volery/base/child_process.h"
#include "volery/base/error.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

TEST(Files, AreReadAndWrittenAnywhereAndLeaveNoTemporaryName)
{
    const ScratchFolder folder;
    const File file = File::temporaryIn(folder.path());
    ASSERT_TRUE(file.writeAt(2, std::string_view("flock")));
    ASSERT_TRUE(file.resize(6));
    std::string bytes(8, '-');
    EXPECT_EQ(file.readAt(1, bytes), 5);
    EXPECT_EQ(bytes, std::string("\0floc---", 8));
    EXPECT_THAT(folder.names(), testing::IsEmpty());

    EXPECT_FALSE(File::toRead(folder / "absent").isOpen());
    EXPECT_EQ(errno, ENOENT);
}

TEST(Files, AreLockedUntilTheyAreClosed)
{
    const ScratchFolder folder;
    File first = File::toUpdate(folder / "journal");
    const File second = File::toUpdate(folder / "journal");
    EXPECT_EQ(first.tryLock(), File::Lock::Acquired);
    EXPECT_EQ(second.tryLock(), File::Lock::Busy);
    first = File();
    EXPECT_EQ(second.tryLock(), File::Lock::Acquired);
}

TEST(ChildProcesses, GetTheirInputAndFilesAndGiveTheirOutputAndStatus)
{
    const ScratchFile file = ScratchFile::holding("file ");
    ChildProcess child({"sh", "-c", "cat <&3; cat >&2; exit 7"}, {&file}, {});
    EXPECT_TRUE(child.feed("input"));
    const ChildProcess::Result result = child.finish();
    EXPECT_EQ(result.output, "file input");
    EXPECT_EQ(result.status, 7);
    EXPECT_EQ(result.signal, "");
    EXPECT_THROW(ChildProcess({"volery-no-such-program"}, {}, {}), RunError);
}

TEST(ChildProcesses, AreKilledOnRequest)
{
    std::stop_source stop;
    ChildProcess child({"sleep", "100"}, {}, stop.get_token());
    stop.request_stop();
    EXPECT_EQ(child.finish().signal, "9 (Killed)");
}

} // namespace
} // namespace volery
