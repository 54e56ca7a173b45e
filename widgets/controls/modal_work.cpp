#include "widgets/controls/modal_work.h"

#include "volery/base/progress.h"
#include "widgets/controls/background_task.h"

#include <QProgressBar>
#include <QProgressDialog>
#include <QTimer>

#include <future>

namespace volery {

namespace {

void showReport(const NewestReport::Report& report, QProgressDialog& dialog)
{
    constexpr int barParts = 1000;
    dialog.setLabelText(report.first + "…");
    dialog.setMaximum(barParts);
    // Queued, since a modal dialog's bar runs the event loop.
    QTimer::singleShot(
        0, &dialog, [&dialog, value = int(report.second * barParts)] { dialog.setValue(value); });
}

} // namespace

bool workModally(QWidget* window, const QString& title, const std::function<void()>& work)
{
    using namespace std::chrono_literals;
    std::stop_source stop;
    NewestReport newest;
    // If the system refuses a thread, the work is done on this one.
    std::future<void> outcome = std::async(std::launch::async | std::launch::deferred, [&] {
        const ProgressObserver observer(stop.get_token(),
                                        std::bind_front(&NewestReport::put, &newest));
        work();
    });
    if (outcome.wait_for(500ms) == std::future_status::timeout) {
        QProgressDialog dialog(QObject::tr("Working…"), QObject::tr("Cancel"), 0, 0, window);
        dialog.setWindowTitle(title);
        dialog.setAutoReset(false);
        // The theme's bars are too thin for text.
        auto* bar = new QProgressBar;
        bar->setTextVisible(false);
        bar->setRange(0, 0);
        bar->setFixedHeight(6);
        dialog.setBar(bar);
        dialog.setMinimumWidth(320);
        QTimer clock;
        QObject::connect(&clock, &QTimer::timeout, &dialog, [&] {
            if (outcome.wait_for(0s) == std::future_status::ready)
                dialog.accept();
            else if (const auto report = newest.take())
                showReport(*report, dialog);
        });
        clock.start(100ms);
        if (dialog.exec() != QDialog::Accepted)
            stop.request_stop();
    }
    try {
        outcome.get();
    } catch (const WorkInterrupted&) {
        return false;
    }
    return !stop.stop_requested();
}

} // namespace volery
