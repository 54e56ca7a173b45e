#include "widgets/experiment/sweep_job.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"

namespace volery {

SweepJob::SweepJob(std::shared_ptr<const Experiment> experiment,
                   const std::filesystem::path& folder, bool retriesFailed,
                   const Catalogue& catalogue)
{
    const auto end = [this](const std::string& reason) {
        QMetaObject::invokeMethod(
            this, [this, failure = QString::fromStdString(reason)] { emit ended(failure); },
            Qt::QueuedConnection);
    };
    try {
        thread_ = std::jthread(
            [=, this, experiment = std::move(experiment), &catalogue](const std::stop_token& stop) {
                end(work(*experiment, folder, catalogue,
                         {.retriesFailed = retriesFailed, .stop = stop}));
            });
    } catch (const std::system_error&) {
        end("The sweep cannot start, because the system allows no more threads.");
    }
}

/// Null if it was stopped.
std::unique_ptr<SweepFolder> SweepJob::open(const Experiment& experiment,
                                            const std::filesystem::path& path,
                                            const Catalogue& catalogue, const std::stop_token& stop)
{
    int percent = 0;
    const ProgressObserver observer(stop, [&](std::string_view /*task*/, double share) {
        if (std::exchange(percent, int(100 * share)) == int(100 * share))
            return;
        QMetaObject::invokeMethod(this, [this, share] {
            shareChecked_ = share;
            emit progressed();
        });
    });
    if (!isSweepFolder(path))
        experiment.check(0, stop);
    return stop.stop_requested() ? nullptr
                                 : std::make_unique<SweepFolder>(path, experiment, catalogue);
}

std::string SweepJob::work(const Experiment& experiment, const std::filesystem::path& path,
                           const Catalogue& catalogue, SweepOptions options)
{
    options.onProgress = [this](const SweepProgress& progress) {
        QMetaObject::invokeMethod(this, [this, progress] { take(progress); });
    };
    try {
        const std::unique_ptr<SweepFolder> folder = open(experiment, path, catalogue, options.stop);
        return folder ? runSweep(*folder, catalogue, options).failure : "";
    } catch (const WorkInterrupted&) {
        return {};
    } catch (const std::exception& error) {
        return reasonOf(error);
    }
}

void SweepJob::take(const SweepProgress& progress)
{
    if (!std::exchange(progress_, progress))
        emit begun();
    for (const std::string& warning : progress.warnings)
        emit warned(QString::fromStdString(warning));
    emit progressed();
}

} // namespace volery
