#pragma once

#include <QObject>

#include <functional>

namespace volery {

/// Does slow work off the window's thread, one piece at a time. Only the newest request counts:
/// earlier ones are not started or not reported, and neither is one that outlives this object.
class Errand : public QObject {
    Q_OBJECT

public:
    /// `work` may use only what it owns. What it returns is called on this object's thread.
    using Work = std::function<std::function<void()>()>;

    void request(Work work);
    void cancel();
    bool isBusy() const { return isRunning_; }

signals:
    void failed(const QString& reason);

private:
    void startNext();

    Work next_;
    bool isRunning_ = false;
    bool isWanted_ = false;
};

} // namespace volery
