#include "widgets/panels/errand.h"

#include "volery/geometry/progress.h"
#include "volery/scenario/error.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QPointer>
#include <QThreadPool>

namespace volery {

Errand::~Errand()
{
    cancel();
}

void Errand::request(Work work)
{
    cancel();
    next_ = std::move(work);
    if (!isRunning_)
        startNext();
}

void Errand::cancel()
{
    next_ = nullptr;
    unwanted_.request_stop();
}

void Errand::startNext()
{
    isRunning_ = true;
    unwanted_ = {};
    // The application waits for this pool before it goes, so it is there to take the answer.
    QThreadPool& pool = *QThreadPool::globalInstance();
    if (pool.activeThreadCount() >= pool.maxThreadCount()) // Abandoned work must not hold this up.
        pool.setMaxThreadCount(pool.activeThreadCount() + 1);
    pool.start([work = std::exchange(next_, nullptr), self = QPointer(this),
                stop = unwanted_.get_token(), application = QCoreApplication::instance()] {
        constexpr int millisecondsBetweenNews = 200;
        QDeadlineTimer rest(millisecondsBetweenNews);
        const ProgressObserver observer(stop, [&](std::string_view task, double share) {
            if (!rest.hasExpired())
                return;
            rest.setRemainingTime(millisecondsBetweenNews);
            QMetaObject::invokeMethod(
                application, [self, stop, text = QString::fromUtf8(QByteArrayView(task)), share] {
                    if (self && !stop.stop_requested())
                        emit self->progressed(text, share);
                });
        });
        std::function<void()> report;
        QString failure;
        try {
            report = work();
        } catch (const std::exception& error) {
            failure = QString::fromStdString(reasonOf(error));
        }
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
