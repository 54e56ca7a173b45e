#include "widgets/controls/background_task.h"

#include "volery/base/error.h"
#include "widgets/controls/latest_progress.h"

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
    const auto progress = std::make_shared<LatestProgress>();
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, [this, progress] {
        if (const auto report = progress->take(); report && !unwanted_.stop_requested())
            emit progressed(report->task, report->share);
    });
    clock->start(std::chrono::milliseconds(200));
    // The application waits for this pool before it goes, so it is there to take the answer.
    QThreadPool& pool = *QThreadPool::globalInstance();
    if (pool.activeThreadCount() >= pool.maxThreadCount()) // Abandoned work must not hold this up.
        pool.setMaxThreadCount(pool.activeThreadCount() + 1);
    pool.start([work = std::exchange(next_, nullptr), self = QPointer(this), progress, clock,
                stop = unwanted_.get_token(), application = QCoreApplication::instance()] {
        const ProgressObserver observer(stop, progress->listener());
        std::function<void()> report;
        QString failure;
        try {
            report = work(stop);
        } catch (const std::exception& error) {
            failure = QString::fromStdString(reasonOf(error));
        }
        QMetaObject::invokeMethod(application,
                                  [self, stop, clock, report = std::move(report), failure] {
                                      if (!self)
                                          return;
                                      delete clock;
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
