#include "widgets/controls/modal_work.h"

#include "volery/base/progress.h"

#include <QProgressBar>
#include <QProgressDialog>
#include <QTimer>

#include <future>

namespace volery {

namespace {

/// What the two threads share.
class ModalProgress {
public:
    std::stop_source stop;

    void hear(std::string_view task, double share)
    {
        const std::scoped_lock lock(mutex_);
        task_ = task;
        share_ = share;
    }

    void showIn(QProgressDialog& dialog)
    {
        constexpr int barParts = 1000;
        const std::scoped_lock lock(mutex_);
        if (task_.empty())
            return;
        dialog.setLabelText(QString::fromStdString(task_) + "…");
        dialog.setMaximum(barParts);
        // Queued, since a modal dialog's bar runs the event loop.
        QTimer::singleShot(0, &dialog,
                           [&dialog, value = int(share_ * barParts)] { dialog.setValue(value); });
    }

private:
    std::mutex mutex_;
    std::string task_;
    double share_ = 0;
};

} // namespace

bool workModally(QWidget* window, const QString& title, const std::function<void()>& work)
{
    using namespace std::chrono_literals;
    ModalProgress progress;
    // If the system refuses a thread, the work is done on this one.
    std::future<void> outcome = std::async(std::launch::async | std::launch::deferred, [&] {
        const ProgressObserver observer(progress.stop.get_token(),
                                        std::bind_front(&ModalProgress::hear, &progress));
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
            else
                progress.showIn(dialog);
        });
        clock.start(100ms);
        if (dialog.exec() != QDialog::Accepted)
            progress.stop.request_stop();
    }
    try {
        outcome.get();
    } catch (const WorkInterrupted&) {
        return false;
    }
    return !progress.stop.stop_requested();
}

} // namespace volery
