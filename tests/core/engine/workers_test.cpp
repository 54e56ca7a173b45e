#include "support/flocks.h"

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

} // namespace
} // namespace volery::test
