#pragma once

#include <functional>
#include <memory>

namespace volery {

/// The threads that one simulation and its metrics share.
class Workers {
public:
    /// 0 means one thread per core.
    explicit Workers(int threads);
    ~Workers();

    int threads() const { return threads_; }

    /// Calls `task` with each index below `count`, in any order and on any thread, and waits for
    /// all. A single task runs on the calling thread and wakes no other.
    void forEach(int count, const std::function<void(int)>& task) const;

private:
    struct Pool;
    int threads_;
    mutable std::unique_ptr<Pool> pool_; ///< Made on first use, since small flocks never need it.
};

} // namespace volery
