#include "../scenario/scratch_folder.h"
#include "support/flocks.h"
#include "volery/base/control_group.h"
#include "volery/base/thread_limits.h"

#include <gmock/gmock.h>
#include <pthread.h>

#include <latch>
#include <thread>

namespace volery::test {
namespace {

/// While it lives, a new thread asks for a stack that no system has room for.
class NoNewThreads {
public:
    NoNewThreads()
    {
        pthread_getattr_default_np(&usual_);
        pthread_attr_t vast;
        pthread_attr_init(&vast);
        pthread_attr_setstacksize(&vast, std::size_t{1} << 60);
        pthread_setattr_default_np(&vast);
        pthread_attr_destroy(&vast);
    }

    ~NoNewThreads()
    {
        pthread_setattr_default_np(&usual_);
        pthread_attr_destroy(&usual_);
    }

private:
    pthread_attr_t usual_{};
};

TEST(Workers, AllTakePartAlsoAfterTheyHaveSlept)
{
#ifdef __SANITIZE_THREAD__
    GTEST_SKIP() << "oneTBB gives false alarms.";
#endif
    const Workers workers(4);
    for (int round = 0; round < 3; ++round) {
        std::latch together(workers.threads());
        workers.forEach(workers.threads(), [&](int) { together.arrive_and_wait(); });
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    EXPECT_EQ(workers.threadsStarted(), 4);
}

TEST(Workers, GoOnAloneWhenNoThreadCanBeMade)
{
    const Scenario scenario = scenarioFrom("group = [{ count = 3000 }]");
    Simulation simulation(scenario, catalogue(), 8);
    const NoNewThreads refusal;
    advance(simulation, 3);
    EXPECT_EQ(simulation.workers().threadsStarted(), 1);
    EXPECT_EQ(hashOf(simulation.state()), hashAfter(scenario, 3));
}

TEST(Workers, KeepWithinTheControlGroupAndTheAddressSpace)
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
} // namespace volery::test
