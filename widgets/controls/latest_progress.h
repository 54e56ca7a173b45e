#pragma once

#include "volery/base/progress.h"

#include <QString>

#include <mutex>
#include <optional>
#include <string>
#include <utility>

namespace volery {

/// The last report of work on another thread, for the window to look at when it suits.
class LatestProgress {
public:
    struct Report {
        QString task;
        double share = 0;
    };

    /// For the working thread's ProgressObserver.
    ProgressObserver::Listener listener()
    {
        return [this](std::string_view task, double share) {
            const std::scoped_lock lock(mutex_);
            task_ = task;
            share_ = share;
        };
    }

    /// Nothing if there has been none since the last call.
    std::optional<Report> take()
    {
        const std::scoped_lock lock(mutex_);
        if (task_.empty())
            return std::nullopt;
        return Report{QString::fromStdString(std::exchange(task_, {})), share_};
    }

private:
    std::mutex mutex_;
    std::string task_;
    double share_ = 0;
};

} // namespace volery
