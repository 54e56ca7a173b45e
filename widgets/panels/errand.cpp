#include "widgets/panels/errand.h"

#include "volery/scenario/error.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace volery {

void Errand::request(Work work)
{
    next_ = std::move(work);
    isWanted_ = false;
    if (!isRunning_)
        startNext();
}

void Errand::cancel()
{
    next_ = nullptr;
    isWanted_ = false;
}

void Errand::startNext()
{
    isRunning_ = isWanted_ = true;
    // The application waits for this pool before it goes, so it is there to take the answer.
    QThreadPool& pool = *QThreadPool::globalInstance();
    if (pool.activeThreadCount() >= pool.maxThreadCount()) // Abandoned work must not hold this up.
        pool.setMaxThreadCount(pool.activeThreadCount() + 1);
    pool.start([work = std::exchange(next_, nullptr), self = QPointer(this),
                application = QCoreApplication::instance()] {
        std::function<void()> report;
        QString failure;
        try {
            report = work();
        } catch (const std::exception& error) {
            failure = QString::fromStdString(reasonOf(error));
        }
        QMetaObject::invokeMethod(application, [self, report = std::move(report), failure] {
            if (!self)
                return;
            self->isRunning_ = false;
            if (self->next_)
                self->startNext();
            else if (self->isWanted_ && report)
                report();
            else if (self->isWanted_)
                emit self->failed(failure);
        });
    });
}

} // namespace volery
