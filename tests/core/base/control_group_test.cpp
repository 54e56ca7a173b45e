#include "../scenario/scratch_folder.h"
#include "volery/base/control_group.h"
#include "volery/base/thread_limits.h"

#include <gmock/gmock.h>

#include <cmath>

namespace volery {
namespace {

class ControlGroups : public testing::Test {
protected:
    ControlGroup groupOf(const std::map<std::string, std::string>& files) const
    {
        for (const auto& [name, text] : files) {
            create_directories((root / name).parent_path());
            root.write(name, text + '\n');
        }
        return ControlGroup(root.path());
    }

    ScratchFolder root;
};

TEST_F(ControlGroups, OfVersion2HaveTheTightestLimitsOfTheirAncestors)
{
    const ControlGroup group = groupOf({
        {"proc/self/cgroup", "0::/slurm/job:7/step"},
        {"sys/fs/cgroup/other/memory.max", "1"},
        {"sys/fs/cgroup/slurm/cpu.max", "150000 100000"},
        {"sys/fs/cgroup/slurm/pids.max", "max"},
        {"sys/fs/cgroup/slurm/job:7/memory.max", "1000"},
        {"sys/fs/cgroup/slurm/job:7/memory.current", "900"},
        {"sys/fs/cgroup/slurm/job:7/memory.stat", "anon 400\ninactive_file 300\nactive_file 200"},
        {"sys/fs/cgroup/slurm/job:7/step/memory.max", "max"},
        {"sys/fs/cgroup/slurm/job:7/step/cpu.max", "max 100000"},
        {"sys/fs/cgroup/slurm/job:7/step/pids.max", "20"},
        {"sys/fs/cgroup/slurm/job:7/step/pids.current", "3"},
    });
    EXPECT_EQ(group.bytesLeft(), 600);
    EXPECT_EQ(group.cores(), 1.5);
    EXPECT_EQ(group.threadsLeft(), 17);
}

TEST_F(ControlGroups, OfVersion1HaveAFolderForEachController)
{
    const ControlGroup group = groupOf({
        {"proc/self/cgroup", "5:cpuset:/b\n4:memory:/a\n3:cpu,cpuacct:/b\n2:pids:/\n0::/"},
        {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712"},
        {"sys/fs/cgroup/memory/a/memory.limit_in_bytes", "5000"},
        {"sys/fs/cgroup/memory/a/memory.usage_in_bytes", "2000"},
        {"sys/fs/cgroup/memory/a/memory.stat", "inactive_file 1\ntotal_inactive_file 500"},
        {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1"},
        {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"},
        {"sys/fs/cgroup/cpu,cpuacct/b/cpu.cfs_quota_us", "200000"},
        {"sys/fs/cgroup/cpu,cpuacct/b/cpu.cfs_period_us", "50000"},
    });
    EXPECT_EQ(group.bytesLeft(), 3500);
    EXPECT_EQ(group.cores(), 4);
    EXPECT_TRUE(std::isinf(group.threadsLeft()));
}

TEST_F(ControlGroups, AreFoundWhereAContainerMountsAPartOfThem)
{
    const ControlGroup group = groupOf({
        {"proc/self/cgroup", "4:memory:/docker/abc/inner"},
        {"proc/self/mountinfo",
         "40 36 0:36 /docker/abc /my\\040groups rw shared:1 - cgroup cgroup rw,memory\n"
         "41 36 0:36 /docker/xyz /theirs rw - cgroup cgroup rw,memory"},
        {"my groups/memory.limit_in_bytes", "800"},
        {"my groups/inner/memory.limit_in_bytes", "700"},
        {"theirs/memory.limit_in_bytes", "1"},
    });
    EXPECT_EQ(group.bytesLeft(), 700);
}

TEST_F(ControlGroups, ThatAreAbsentLimitNothing)
{
    const ControlGroup group = groupOf({{"proc/self/cgroup", "nonsense\n\n0::/../elsewhere"}});
    EXPECT_TRUE(std::isinf(group.bytesLeft()));
    EXPECT_TRUE(std::isinf(group.cores()));
    EXPECT_TRUE(std::isinf(group.threadsLeft()));
}

TEST(UsableThreads, KeepWithinTheControlGroupAndTheAddressSpace)
{
    const ScratchFolder root;
    create_directories(root / "proc/self");
    create_directories(root / "sys/fs/cgroup/job");
    root.write("proc/self/cgroup", "0::/job\n");
    const ControlGroup group(root.path());
    constexpr double plenty = 1e15;
    EXPECT_EQ(usableThreads(0, 64, group, plenty), 64);
    EXPECT_EQ(usableThreads(0, 64, group, 1e8), 1);
    EXPECT_EQ(usableThreads(8, 64, group, -1), 1);

    root.write("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
    EXPECT_EQ(usableThreads(0, 64, group, plenty), 3);
    EXPECT_EQ(usableThreads(0, 2, group, plenty), 2);
    EXPECT_EQ(usableThreads(16, 64, group, plenty), 16);

    root.write("sys/fs/cgroup/job/pids.max", "10\n");
    root.write("sys/fs/cgroup/job/pids.current", "6\n");
    EXPECT_EQ(usableThreads(16, 64, group, plenty), 5);
}

} // namespace
} // namespace volery
