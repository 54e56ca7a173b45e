#include "widgets/controls/modal_work.h"

#include "widgets/controls/latest_progress.h"

#include <QProgressBar>
#include <QProgressDialog>
#include <QTimer>

#include <future>

namespace volery {

bool workModally(QWidget* window, const QString& title, const std::function<void()>& work)
{
    using namespace std::chrono_literals;
    constexpr int barParts = 1000;
    std::stop_source stop;
    LatestProgress progress;
    // If the system refuses a thread, the work is done on this one.
    std::future<void> outcome = std::async(std::launch::async | std::launch::deferred, [&] {
        const ProgressObserver observer(stop.get_token(), progress.listener());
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
            if (outcome.wait_for(0s) == std::future_status::ready) {
                dialog.accept();
            } else if (const auto report = progress.take()) {
                dialog.setLabelText(report->task + "…");
                dialog.setMaximum(barParts);
                // Queued, since a modal dialog's bar runs the event loop.
                QTimer::singleShot(0, &dialog, [&dialog, value = int(report->share * barParts)] {
                    dialog.setValue(value);
                });
            }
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
