#include "widgets/experiment/sweep_job.h"

#include "volery/scenario/error.h"

namespace volery {

SweepJob::SweepJob(std::shared_ptr<const Experiment> experiment,
                   const std::filesystem::path& folder, bool retriesFailed,
                   const Catalogue& catalogue)
    : thread_([=, this, experiment = std::move(experiment),
               &catalogue](const std::stop_token& stop) {
        const QString failure = QString::fromStdString(
            work(*experiment, folder, catalogue, {.retriesFailed = retriesFailed, .stop = stop}));
        QMetaObject::invokeMethod(this, [this, failure] { emit ended(failure); });
    })
{
}

std::string SweepJob::work(const Experiment& experiment, const std::filesystem::path& path,
                           const Catalogue& catalogue, SweepOptions options)
{
    options.onProgress = [this](const SweepProgress& progress) {
        QMetaObject::invokeMethod(this, [this, progress] { take(progress); });
    };
    try {
        if (!isSweepFolder(path))
            experiment.check(0, options.stop);
        if (options.stop.stop_requested())
            return {};
        SweepFolder folder(path, experiment);
        return conductSweep(folder, catalogue, options).failure;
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
