#include "volery/engine/workers.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <optional>

namespace volery {

struct Workers::Pool {
    explicit Pool(int threads)
        : arena(threads)
    {
        if (threads > tbb::info::default_concurrency())
            allowance.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }

    std::optional<tbb::global_control> allowance;
    tbb::task_arena arena;
};

Workers::Workers(int threads)
    : threads_(threads > 0 ? threads : tbb::info::default_concurrency())
{
}

Workers::~Workers() = default;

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
