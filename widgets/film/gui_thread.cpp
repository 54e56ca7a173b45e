#include "widgets/film/gui_thread.h"

#include "volery/base/progress.h"

#include <QCoreApplication>
#include <QThread>

#include <future>

namespace volery {

void runOnGuiThread(const std::function<void()>& work)
{
    using namespace std::chrono_literals;
    constexpr auto activity = "Waiting for the window";
    QCoreApplication* application = QCoreApplication::instance();
    if (application != nullptr && QThread::currentThread() == application->thread()) {
        work();
        return;
    }
    reportProgress(activity, 0.0); // Work that was stopped may have outlived the application.

    const auto task = std::make_shared<std::packaged_task<void()>>(work);
    // Whichever thread sets it first decides whether the work is done or dropped.
    const auto isDecided = std::make_shared<std::atomic_flag>();
    std::future<void> outcome = task->get_future();
    QMetaObject::invokeMethod(application, [task, isDecided] {
        if (!isDecided->test_and_set())
            (*task)();
    });
    try {
        while (outcome.wait_for(50ms) == std::future_status::timeout)
            reportProgress(activity, 0.0);
    } catch (...) {
        if (!isDecided->test_and_set())
            throw;
    }
    outcome.get();
}

} // namespace volery
