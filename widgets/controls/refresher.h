#pragma once

#include <QTimer>

#include <functional>

namespace volery {

/// Keeps a panel up to date without holding the window up, however often it is asked to. A panel
/// that is out of sight waits until it is seen, and a refresh that is slow comes less often.
class Refresher : public QObject {
public:
    /// The panel owns it.
    Refresher(QWidget& panel, std::function<void()> refresh);

    /// Refreshes at once, or as soon as those rules allow.
    void request();

protected:
    bool eventFilter(QObject* panel, QEvent* event) override;

private:
    void refreshIfDue();

    QWidget& panel_;
    std::function<void()> refresh_;
    QTimer rest_;
    bool isStale_ = true;
    bool isRefreshing_ = false;
};

} // namespace volery
