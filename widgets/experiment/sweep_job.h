#pragma once

#include "volery/sweep/run_sweep.h"

#include <QObject>

#include <thread>

namespace volery {

/// Runs a sweep into its folder, as `volery-cli sweep` does, on threads of its own. Destroying it
/// stops the sweep and waits for the tables.
class SweepJob : public QObject {
    Q_OBJECT

public:
    SweepJob(std::shared_ptr<const Experiment> experiment, const std::filesystem::path& folder,
             bool retriesFailed, const Catalogue& catalogue);

    void stop() { thread_.request_stop(); }
    bool isStopping() const { return thread_.get_stop_token().stop_requested(); }

    /// Of the check that comes before the folder is opened, from 0 to 1.
    double shareChecked() const { return shareChecked_; }

    /// Nothing until the folder is open.
    const std::optional<SweepProgress>& progress() const { return progress_; }

signals:
    void begun(); ///< The folder can be read.
    void progressed();
    void warned(const QString& text);
    void ended(const QString& failure);

private:
    std::unique_ptr<SweepFolder> open(const Experiment& experiment,
                                      const std::filesystem::path& path, const Catalogue& catalogue,
                                      const std::stop_token& stop);
    std::string work(const Experiment& experiment, const std::filesystem::path& path,
                     const Catalogue& catalogue, SweepOptions options);
    void take(const SweepProgress& progress);

    std::optional<SweepProgress> progress_;
    double shareChecked_ = 0;
    std::jthread thread_;
};

} // namespace volery
