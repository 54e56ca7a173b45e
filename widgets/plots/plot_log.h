#pragma once

#include "volery/plots/plotter.h"
#include "widgets/controls/background_task.h"
#include "widgets/plots/backfill.h"
#include "widgets/plots/cut_samples.h"

#include <QDeadlineTimer>

namespace volery {

struct Future;

/// What the window's plots are drawn from: the samples and histograms of the run, and pinned runs.
class PlotLog : public QObject {
    Q_OBJECT

public:
    /// As many as can be told apart by their dashes.
    static constexpr int mostPinned = 4;

    PlotLog(const Document& document, Playback& playback);

    const PlottedRun& run() const { return run_; }
    Backfill& backfill() { return backfill_; }

    /// For the whole run as it stands, and good until the event loop runs again.
    PlotRequest request() const;

    /// Has the histograms' values worked out for the newest snapshot, on another thread. While the
    /// run plays, that thread rests for twice as long as it works.
    void refreshDistributions();
    bool areDistributionsFresh() const;

    /// The run as it now stands, to be pinned.
    PlottedRun copyOfRun(const QString& name) const;

    /// Keeps it through resets and other scenarios, at this place among the pinned ones.
    void pin(int place, PlottedRun run);
    PlottedRun unpin(int pinned);

    /// Returns the name that it had.
    std::string rename(int pinned, std::string name);

    const std::vector<PlottedRun>& pinned() const { return pinned_; }

signals:
    void changed();
    void pinnedChanged();

private:
    void followPlan();
    void replaceFuture(const std::shared_ptr<const Future>& cut,
                       const std::shared_ptr<const Future>& restored);

    const Document& document_;
    Playback& playback_;
    PlottedRun run_;
    std::vector<PlottedRun> pinned_;
    Backfill backfill_;

    std::optional<CutSamples> justCut_; ///< Until the run tells which future they belong to.
    std::map<std::weak_ptr<const Future>, CutSamples, std::owner_less<>> cutSamples_;

    std::weak_ptr<const State> tallied_; ///< The snapshot that was last handed to `tally_`.
    QDeadlineTimer rest_;
    BackgroundTask tally_;
};

} // namespace volery
