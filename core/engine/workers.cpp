#include "volery/engine/workers.h"

#include "volery/base/control_group.h"
#include "volery/base/memory.h"
#include "volery/base/thread_limits.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <system_error>
#include <thread>
#include <vector>

namespace volery {
namespace {

/// A thread that takes an arena's tasks for as long as it lives. oneTBB's own threads start each
/// other, and abort the program if the system refuses one. This one's constructor throws instead.
class ArenaThread {
public:
    explicit ArenaThread(tbb::task_arena& arena)
        : thread_([this, &arena] { work(arena); })
    {
    }

    ~ArenaThread() { unfinished_ = {}; }

private:
    void work(tbb::task_arena& arena)
    {
        try {
            arena.execute([this] { group_.wait(); });
        } catch (const std::exception&) {
            return; // Without the memory to join in, it leaves the work to the others.
        }
    }

    tbb::task_group group_;
    tbb::task_handle unfinished_ = group_.defer([] {}); ///< Keeps the thread waiting for its group.
    std::jthread thread_;
};

} // namespace

struct Workers::Pool {
    /// All places are reserved for threads of ours, so oneTBB starts none.
    explicit Pool(int threads)
        : arena(threads, threads)
    {
        arena.initialize();
        try {
            while (std::ssize(others) + 1 < threads)
                others.push_back(std::make_unique<ArenaThread>(arena));
        } catch (const std::system_error&) {
            // The limit has been reached, and outputs may need threads, processes or memory too.
            others.resize(others.size() / 2);
        }
    }

    tbb::task_arena arena;
    std::vector<std::unique_ptr<ArenaThread>> others;
};

Workers::Workers(int threads)
    : threads_(threads == 1 ? 1
                            : usableThreads(threads, tbb::info::default_concurrency(),
                                            ControlGroup::ofThisProcess(), addressSpaceLeft()))
{
}

Workers::~Workers() = default;

int Workers::threadsStarted() const
{
    return pool_ ? static_cast<int>(pool_->others.size()) + 1 : threads_;
}

void Workers::forEach(int count, const std::function<void(int)>& task) const
{
    if (count <= 1 || threads_ == 1) {
        for (int index = 0; index < count; ++index)
            task(index);
        return;
    }
    if (!pool_)
        pool_ = std::make_unique<Pool>(threads_);
    pool_->arena.execute([&] { tbb::parallel_for(0, count, std::cref(task)); });
}

} // namespace volery
