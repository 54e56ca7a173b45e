#include "widgets/controls/background_task.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>

namespace volery {

BackgroundTask::~BackgroundTask()
{
    cancel();
}

void BackgroundTask::request(Work work)
{
    request([work = std::move(work)](const std::stop_token& /*stop*/) { return work(); });
}

void BackgroundTask::request(StoppableWork work)
{
    cancel();
    next_ = std::move(work);
    if (!isRunning_)
        startNext();
}

void BackgroundTask::cancel()
{
    next_ = nullptr;
    unwanted_.request_stop();
}

void BackgroundTask::startNext()
{
    isRunning_ = true;
    unwanted_ = {};
    // The application waits for this pool before it goes, so it is there to take the answer.
    QThreadPool& pool = *QThreadPool::globalInstance();
    if (pool.activeThreadCount() >= pool.maxThreadCount()) // Abandoned work must not hold this up.
        pool.setMaxThreadCount(pool.activeThreadCount() + 1);
    pool.start([work = std::exchange(next_, nullptr), self = QPointer(this),
                stop = unwanted_.get_token(), application = QCoreApplication::instance()] {
        const auto newest = std::make_shared<NewestReport>();
        const auto show = [self, stop, newest] {
            if (const auto last = newest->take(); last && self && !stop.stop_requested())
                emit self->progressed(last->first, last->second);
        };
        const ProgressObserver observer(stop, [&](std::string_view task, double share) {
            if (!newest->put(task, share))
                return;
            QMetaObject::invokeMethod(application, [application, show] {
                constexpr int millisecondsBetweenReports = 200;
                QTimer::singleShot(millisecondsBetweenReports, application, show);
            });
        });
        std::function<void()> report;
        QString failure;
        try {
            report = work(stop);
        } catch (const std::exception& error) {
            failure = QString::fromStdString(reasonOf(error));
        }
        newest->take(); // It would come after the result.
        QMetaObject::invokeMethod(application, [self, stop, report = std::move(report), failure] {
            if (!self)
                return;
            self->isRunning_ = false;
            if (self->next_)
                self->startNext();
            else if (!stop.stop_requested() && report)
                report();
            else if (!stop.stop_requested())
                emit self->failed(failure);
        });
    });
}

} // namespace volery
