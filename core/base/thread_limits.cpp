#include "volery/base/thread_limits.h"

#include "volery/base/control_group.h"

#include <pthread.h>

#include <algorithm>
#include <cmath>

namespace volery {
namespace {

double addressSpacePerThread()
{
    constexpr double heap = 64 << 20; // what glibc sets aside for a thread's allocations
    pthread_attr_t attributes;
    std::size_t stack = 0;
    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &stack);
    pthread_attr_destroy(&attributes);
    return heap + static_cast<double>(stack);
}

} // namespace

int usableThreads(int wanted, int cores, const ControlGroup& group, double addressSpaceLeft)
{
    const double asked = wanted > 0 ? wanted : std::min<double>(cores, std::ceil(group.cores()));
    // Half of the address space stays for the agents.
    const double room
        = std::min(group.threadsLeft(), addressSpaceLeft / 2 / addressSpacePerThread());
    return static_cast<int>(std::clamp(1 + room, 1.0, asked));
}

} // namespace volery
