#pragma once

#include <algorithm>
#include <functional>
#include <memory>

namespace volery {

/// The threads that one simulation and its metrics share.
class Workers {
public:
    /// 0 means one thread per core that the process may use. Where the system has no room for so
    /// many, it makes do with fewer.
    explicit Workers(int threads);
    ~Workers();

    int threads() const { return threads_; }

    /// Fewer than `threads` once the system has refused one.
    int threadsStarted() const;

    /// Calls `task` with each index below `count`, in any order and on any thread, and waits for
    /// all. A single task runs on the calling thread and wakes no other.
    void forEach(int count, const std::function<void(int)>& task) const;

    /// Calls `task(chunk, begin, end)` for consecutive chunks of `rows` agents. Chunks are the same
    /// for any number of threads, and a flock too small to gain from threads wakes none.
    template <typename Task>
    void forEachChunk(int rows, const Task& task) const
    {
        const auto run = [&](int chunk) {
            task(chunk, chunk * chunkRows, std::min(rows, (chunk + 1) * chunkRows));
        };
        if (isWorthThreads(rows)) {
            forEach(chunkCount(rows), std::cref(run));
        } else {
            for (int chunk = 0; chunk < chunkCount(rows); ++chunk)
                run(chunk);
        }
    }

    static constexpr int chunkRows = 512;
    static int chunkCount(int rows) { return (rows + chunkRows - 1) / chunkRows; }
    static bool isWorthThreads(int rows) { return rows >= 2000; }

private:
    struct Pool;
    int threads_;
    mutable std::unique_ptr<Pool> pool_; ///< Made on first use, since small flocks never need it.
};

} // namespace volery
