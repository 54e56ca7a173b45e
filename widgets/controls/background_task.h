#pragma once

#include <QObject>

#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>

namespace volery {

/// Keeps the newest report of another thread's progress until it is shown, since the work may then
/// be silent for long.
class NewestReport {
public:
    using Report = std::pair<QString, double>;

    /// True if none was waiting.
    bool put(std::string_view task, double share)
    {
        const std::scoped_lock lock(mutex_);
        task_ = task;
        share_ = share;
        return !std::exchange(isWaiting_, true);
    }

    std::optional<Report> take()
    {
        const std::scoped_lock lock(mutex_);
        if (!std::exchange(isWaiting_, false))
            return std::nullopt;
        return Report(QString::fromStdString(task_), share_);
    }

private:
    std::mutex mutex_;
    std::string task_;
    double share_ = 0;
    bool isWaiting_ = false;
};

/// Does slow work off the window's thread, one piece at a time. Only the newest request counts:
/// earlier ones are not started, or are interrupted and not reported, as is one that outlives this
/// object.
class BackgroundTask : public QObject {
    Q_OBJECT

public:
    /// `work` may use only what it owns. What it returns is called on this object's thread.
    using Work = std::function<std::function<void()>()>;

    /// Its token is stopped once it is no longer wanted.
    using StoppableWork = std::function<std::function<void()>(const std::stop_token&)>;

    ~BackgroundTask() override;

    void request(Work work);
    void request(StoppableWork work);
    void cancel();
    bool isBusy() const { return isRunning_; }

signals:
    void failed(const QString& reason);

    /// A few times a second, once the work has proved slow.
    void progressed(const QString& task, double share);

private:
    void startNext();

    StoppableWork next_;
    bool isRunning_ = false;
    std::stop_source unwanted_;
};

} // namespace volery
