#include "widgets/experiment/sweep_draft.h"

#include "volery/base/error.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/scenario/picture_paths.h"
#include "volery/sweep/run_executor.h"

namespace volery {

SweepDraft::SweepDraft(const Catalogue& catalogue)
    : catalogue_(catalogue)
{
    connect(&trial_, &BackgroundTask::failed, this, &SweepDraft::refuse);
}

void SweepDraft::takeScenarioOf(const Experiment& experiment)
{
    scenario_ = experiment.scenarioAsGiven();
    pictures_ = experiment.variedPictures();
}

void SweepDraft::revise(const std::function<Sweep()>& read)
{
    cancelTrial();
    secondsPerRun_.reset();
    const auto findPicture = [this](const std::string& name) {
        return pictures_.contains(name) ? pictures_.at(name) : resolvedPath(name);
    };
    try {
        experiment_
            = std::make_shared<Experiment>(read(), scenario_, catalogue_.schemas(), findPicture);
    } catch (const std::exception& error) {
        refuse(QString::fromStdString(reasonOf(error)));
        return;
    }
    refusal_.clear();
    startTrial();
    emit judged();
}

void SweepDraft::refuse(const QString& reason)
{
    experiment_.reset();
    refusal_ = reason.simplified();
    emit judged();
}

void SweepDraft::startTrial()
{
    trial_.request(
        [this, experiment = experiment_, &catalogue = catalogue_](const std::stop_token& stop) {
            experiment->check(1, stop);
            return [this, seconds = estimateRunSeconds(*experiment, catalogue, stop)] {
                secondsPerRun_ = seconds;
                emit judged();
            };
        });
}

} // namespace volery
