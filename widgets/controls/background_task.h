#pragma once

#include <QObject>

#include <functional>
#include <stop_token>

namespace volery {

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
