#include "widgets/experiment/experiment_commands.h"

#include "volery/run/provenance.h"
#include "widgets/controls/command.h"
#include "widgets/controls/raising.h"
#include "widgets/document/document.h"
#include "widgets/experiment/experiment_window.h"
#include "widgets/experiment/sweep_menu.h"
#include "widgets/files/file_commands.h"

#include <QMenu>

namespace volery {

ExperimentCommands::ExperimentCommands(Document& document, Playback& playback, FileCommands& files,
                                       QMenu& menu, QWidget& window)
    : QObject(&menu)
    , document_(document)
    , playback_(playback)
    , files_(files)
    , window_(window)
    , action_(addCommand(menu,
                         {tr("&Experiment…"),
                          tr("Run the scenario many times, over ranges of its values"), Qt::Key_F8,
                          "experiment"},
                         [this] { show(); }))
{
    connect(&files, &FileCommands::sweepChosen, this, &ExperimentCommands::open);
}

ExperimentCommands::~ExperimentCommands() = default;

void ExperimentCommands::open(const std::filesystem::path& path)
{
    show();
    menu_->open(path);
}

void ExperimentCommands::show()
{
    if (!experiment_) {
        experiment_ = std::make_unique<ExperimentWindow>(document_, playback_.catalogue());
        menu_ = new SweepMenu(*experiment_);
        // The sweep needs the cores.
        connect(experiment_.get(), &ExperimentWindow::started, this,
                [this] { playback_.setPlaying(false); });
        connect(experiment_.get(), &ExperimentWindow::runChosen, this, &ExperimentCommands::replay);
    }
    bringToFront(*experiment_);
}

void ExperimentCommands::replay(const Scenario& scenario)
{
    bringToFront(window_);
    if (!files_.mayDiscard())
        return;
    document_.open(LoadedScenario{.scenario = scenario,
                                  .warnings = replayWarnings(
                                      scenario, playback_.catalogue().schemas(), scenario.title)},
                   {});
    playback_.setPlaying(true);
}

} // namespace volery
