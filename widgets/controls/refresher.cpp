#include "widgets/controls/refresher.h"

#include <QElapsedTimer>
#include <QEvent>
#include <QWidget>

namespace volery {

namespace {

using namespace std::chrono_literals;

constexpr auto negligible = 2ms;
constexpr auto longestRest = 500ms;
constexpr int restPerWork = 8;

} // namespace

Refresher::Refresher(QWidget& panel, std::function<void()> refresh)
    : QObject(&panel)
    , panel_(panel)
    , refresh_(std::move(refresh))
{
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &Refresher::refreshIfDue);
    panel.installEventFilter(this);
}

void Refresher::request()
{
    isStale_ = true;
    refreshIfDue();
}

bool Refresher::eventFilter(QObject* /*panel*/, QEvent* event)
{
    // Widgets may not be rearranged while one is painted.
    const bool isSeen = event->type() == QEvent::Show || event->type() == QEvent::Paint;
    if (isSeen && isStale_ && !rest_.isActive())
        rest_.start(0);
    return false;
}

void Refresher::refreshIfDue()
{
    if (!isStale_ || isRefreshing_ || rest_.isActive() || panel_.visibleRegion().isEmpty())
        return;
    QElapsedTimer clock;
    clock.start();
    isStale_ = false;
    isRefreshing_ = true;
    refresh_();
    isRefreshing_ = false;
    const std::chrono::milliseconds work(clock.elapsed());
    if (work >= negligible || isStale_)
        rest_.start(std::min(work * restPerWork, longestRest));
}

} // namespace volery
