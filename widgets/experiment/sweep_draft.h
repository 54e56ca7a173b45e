#pragma once

#include "volery/sweep/experiment.h"
#include "widgets/controls/background_task.h"

namespace volery {

class Catalogue;

/// The sweep that is being set up, joined to its scenario. Its combinations are tried, and a few
/// runs timed, off the window's thread.
class SweepDraft : public QObject {
    Q_OBJECT

public:
    explicit SweepDraft(const Catalogue& catalogue);

    // These two take effect at the next `revise`.
    void setScenario(Scenario scenario) { scenario_ = std::move(scenario); }
    void takeScenarioOf(const Experiment& experiment);

    const Scenario& scenario() const { return scenario_; }

    /// `read` may throw InputError.
    void revise(const std::function<Sweep()>& read);

    /// Cancels the checking and timing, to leave the cores to the sweep.
    void cancelTrial() { trial_.cancel(); }

    /// Null if it is refused.
    const std::shared_ptr<const Experiment>& experiment() const { return experiment_; }
    const QString& refusal() const { return refusal_; }

    /// On one thread. Nothing until it has been timed.
    std::optional<double> secondsPerRun() const { return secondsPerRun_; }

signals:
    void judged();

private:
    void refuse(const QString& reason);
    void startTrial();

    const Catalogue& catalogue_;
    Scenario scenario_;
    std::map<std::string, std::filesystem::path> pictures_;
    std::shared_ptr<const Experiment> experiment_;
    QString refusal_;
    std::optional<double> secondsPerRun_;
    BackgroundTask trial_;
};

} // namespace volery
