#include "widgets/plots/plot_commands.h"

#include "volery/behaviour/loader/catalogue.h"
#include "volery/plots/plot_plan.h"
#include "widgets/controls/command.h"
#include "widgets/controls/file_dialog.h"
#include "widgets/controls/job_board.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/plots/plot_dialog.h"
#include "widgets/plots/plot_export.h"
#include "widgets/plots/plot_log.h"
#include "widgets/plots/plot_strip.h"
#include "widgets/recording/destinations.h"

#include <QInputDialog>
#include <QMenu>

namespace volery {

namespace {

constexpr auto plotsFolderKey = "files/plots";

QString entryFor(const std::string& name, const QMenu& menu)
{
    return plainEntry(
        menu.fontMetrics().elidedText(QString::fromStdString(name), Qt::ElideRight, 320));
}

/// Later, since one of its entries may be what has led to this.
void clearSubmenus(QMenu& menu)
{
    for (QMenu* each : menu.findChildren<QMenu*>(QString(), Qt::FindDirectChildrenOnly)) {
        menu.removeAction(each->menuAction());
        each->setParent(nullptr);
        each->deleteLater();
    }
}

} // namespace

PlotCommands::PlotCommands(Document& document, Playback& playback, PlotStrip& plots,
                           JobBoard& board, QMenu& menu, QWidget& window)
    : QObject(&window)
    , document_(document)
    , playback_(playback)
    , plots_(plots)
    , board_(board)
    , window_(window)
{
    QAction* add
        = addCommand(menu,
                     {tr("&Add Plot…"), tr("Plot any metric, a hysteresis loop or a histogram"),
                      tr("Ctrl+P"), "plus"},
                     [this] { change(std::nullopt); });
    eachPlot_ = menu.addMenu(tr("&Each Plot"));
    addCommand(menu, {tr("&Default Plots"), tr("Go back to polarisation, cohesion and population")},
               [this] { document_.editPlots({}, tr("Default Plots")); });
    menu.addSeparator();
    QAction* whole = addCommand(
        menu,
        {tr("Show the &Whole Run"), tr("Zoom the plots out, and follow the run again"), {}, "fit"},
        [this] { plots_.setTimes(std::nullopt); });
    QAction* measure
        = addCommand(menu,
                     {tr("&Measure Earlier Steps"),
                      tr("Play the run again in the background, for what the plots lack")},
                     [this] { plots_.log().backfill().start(); });
    menu.addSeparator();
    QAction* pinIt = addCommand(menu,
                                {tr("&Pin This Run"),
                                 tr("Keep these curves as ghosts, to compare with the next run"),
                                 tr("Ctrl+L"), "pin"},
                                [this] { pin(); });
    eachPinned_ = menu.addMenu(tr("P&inned Runs"));
    menu.addSeparator();
    QAction* exportAll
        = addCommand(menu,
                     {tr("E&xport Plots…"), tr("Write all the plots as PDF, PNG or CSV"),
                      tr("Ctrl+Shift+P"), "export"},
                     [this] { chooseAndExport(std::nullopt); });
    for (QAction* action : {add, pinIt, exportAll, whole})
        plots.addButton(*action);

    const Backfill& backfill = plots.log().backfill();
    const auto enable = [this, whole, measure, &backfill] {
        whole->setEnabled(plots_.times().has_value());
        measure->setEnabled(backfill.isLacking() && !backfill.progress());
    };
    enable();
    listPinned();
    connect(&plots, &PlotStrip::timesChanged, whole, enable);
    connect(&backfill, &Backfill::changed, whole, enable);
    connect(&playback, &Playback::started, this, &PlotCommands::listPlots);
    connect(&playback, &Playback::plotPlanChanged, this, &PlotCommands::listPlots);
    connect(&plots.log(), &PlotLog::pinnedChanged, this, &PlotCommands::listPinned);
    connect(&plots, &PlotStrip::menuWanted, this, [=, this](int plot, const QPoint& where) {
        auto* popup = new QMenu(&window_);
        popup->setAttribute(Qt::WA_DeleteOnClose);
        popup->addActions(eachPlot_->actions().at(plot)->menu()->actions());
        popup->addSeparator();
        popup->addActions({add, whole, pinIt, eachPinned_->menuAction()});
        popup->popup(where);
    });
}

std::vector<Plot> PlotCommands::shownPlots() const
{
    const std::vector<Plot>& own = document_.setUp().plots;
    return own.empty() ? PlotPlan(document_.setUp(), document_.schemas()).plots() : own;
}

void PlotCommands::listPlots()
{
    clearSubmenus(*eachPlot_);
    const std::vector<PlotDesign>& designs = playback_.plotPlan().designs();
    for (int plot = 0; plot < std::ssize(designs); ++plot)
        addPlotEntries(*eachPlot_->addMenu(entryFor(designs[plot].title(), *eachPlot_)), plot);
}

void PlotCommands::listPinned()
{
    clearSubmenus(*eachPinned_);
    const std::vector<PlottedRun>& runs = plots_.log().pinned();
    for (int pinned = 0; pinned < std::ssize(runs); ++pinned)
        addPinnedEntries(*eachPinned_->addMenu(entryFor(runs[pinned].name, *eachPinned_)), pinned);
    eachPinned_->setEnabled(!runs.empty());
}

void PlotCommands::addPlotEntries(QMenu& menu, int plot)
{
    const int count = int(playback_.plotPlan().designs().size());
    const auto addRearrangement
        = [&](const Command& command, const QString& text, bool isPossible, const auto& rearrange) {
              addCommand(menu, command, [this, text, count, rearrange] {
                  std::vector<Plot> plots = shownPlots();
                  if (std::ssize(plots) != count)
                      return; // A change is on its way to the run.
                  rearrange(plots);
                  document_.editPlots(std::move(plots), text);
              })->setEnabled(isPossible);
          };
    addCommand(menu, {tr("&Change…"), tr("Choose what this plot shows")},
               [this, plot] { change(plot); });
    addRearrangement({tr("Move &Left"), tr("Swap this plot with the one before")}, tr("Move Plot"),
                     plot > 0,
                     [plot](std::vector<Plot>& plots) { std::swap(plots[plot], plots[plot - 1]); });
    addRearrangement({tr("Move &Right"), tr("Swap this plot with the next")}, tr("Move Plot"),
                     plot + 1 < count,
                     [plot](std::vector<Plot>& plots) { std::swap(plots[plot], plots[plot + 1]); });
    addCommand(menu, {tr("&Export…"), tr("Write this plot as PDF, PNG or CSV"), {}, "export"},
               [this, plot] { chooseAndExport(plot); });
    addRearrangement({tr("Re&move"), tr("Take this plot away"), {}, "bin"}, tr("Remove Plot"),
                     count > 1,
                     [plot](std::vector<Plot>& plots) { plots.erase(plots.begin() + plot); });
}

void PlotCommands::addPinnedEntries(QMenu& menu, int pinned)
{
    addCommand(menu, {tr("&Rename…"), tr("Choose what legends call this run"), {}, "rename"},
               [this, pinned] {
                   const QString name
                       = QInputDialog::getText(
                             &window_, tr("Rename pinned run"), tr("Name"), QLineEdit::Normal,
                             QString::fromStdString(plots_.log().pinned().at(pinned).name))
                             .simplified();
                   if (name.isEmpty())
                       return;
                   const auto other = std::make_shared<std::string>(name.toStdString());
                   document_.toggle(tr("Rename Pinned Run"), [&log = plots_.log(), pinned, other] {
                       if (pinned >= std::ssize(log.pinned()))
                           return History::Outcome::Impossible;
                       *other = log.rename(pinned, *other);
                       return History::Outcome::Made;
                   });
               });
    addCommand(menu, {tr("&Unpin"), tr("Take this run's curves away"), {}, "bin"},
               [this, pinned] { togglePin(tr("Unpin Run"), pinned, std::nullopt); });
}

void PlotCommands::change(std::optional<int> plot)
{
    std::vector<Plot> plots = shownPlots();
    if (plot >= std::ssize(plots))
        return;
    PlotDialog dialog(plot ? PlotDesign(plots[*plot], document_.setUp(), document_.schemas()).plot
                           : Plot{},
                      document_.setUp(), document_.schemas(), window_);
    if (dialog.exec() != QDialog::Accepted)
        return;
    (plot ? plots[*plot] : plots.emplace_back()) = dialog.plot();
    document_.editPlots(std::move(plots), plot ? tr("Change Plot") : tr("Add Plot"));
    plots_.parentWidget()->show();
}

void PlotCommands::pin()
{
    if (plots_.log().run().series.size() < 2) {
        emit document_.refused(tr("There is nothing to pin until the run has played."));
    } else if (std::ssize(plots_.log().pinned()) == PlotLog::mostPinned) {
        emit document_.refused(
            tr("At most %1 runs can be pinned. Unpin one under Plots > Pinned Runs.")
                .arg(PlotLog::mostPinned));
    } else {
        const QString name = tr("Run %1").arg(++pins_);
        togglePin(tr("Pin Run"), int(plots_.log().pinned().size()), plots_.log().copyOfRun(name));
        emit document_.remarked(
            tr("Pinned as %1. Change something and reset to compare.").arg(name));
    }
}

void PlotCommands::togglePin(const QString& text, int place, std::optional<PlottedRun> run)
{
    const auto unpinned = std::make_shared<std::optional<PlottedRun>>(std::move(run));
    document_.toggle(text, [&log = plots_.log(), place, unpinned] {
        // Others may have been pinned or unpinned while this waited for its turn.
        const auto count = std::ssize(log.pinned());
        std::optional<PlottedRun>& held = *unpinned;
        if (held ? place > count || count == PlotLog::mostPinned : place >= count)
            return History::Outcome::Impossible;
        if (held) {
            log.pin(place, std::move(*held));
            held.reset();
        } else {
            held = log.unpin(place);
        }
        return History::Outcome::Made;
    });
}

void PlotCommands::chooseAndExport(std::optional<int> plot)
{
    FileDialog dialog(window_, plot ? tr("Export plot") : tr("Export plots"), plotsFolderKey,
                      tr("PDF figure (*.pdf);;PNG figure (*.png);;CSV table (*.csv)"));
    const std::string stem = document_.file().stem().string();
    dialog.suggestName(QString::fromStdString(stem.empty() ? "plots" : stem + "-plots") + ".pdf");
    const std::filesystem::path file = dialog.choose();
    if (file.empty())
        return;

    const auto job = std::make_shared<PlotExport>();
    job->file = file;
    job->times = plots_.times();
    job->font = window_.font();
    const std::vector<PlotDesign>& designs = playback_.plotPlan().designs();
    for (int index = 0; index < std::ssize(designs); ++index) {
        if (plot.value_or(index) == index)
            job->plots.emplace_back(designs[index]);
    }
    if (!job->plots.empty())
        write(job);
}

void PlotCommands::write(const std::shared_ptr<PlotExport>& job)
{
    const auto start = board_.expect(tr("Exporting"), job->file);
    playback_.fetchPresent([this, start, job](Checkpoint present) {
        job->present = {document_.presented(std::move(present.run)), std::move(present.state)};
        job->run = plots_.log().run();
        job->pinned = plots_.log().pinned();
        job->marks = *playback_.extent().marks;
        job->inputs = inputsOf(document_, job->present.run);
        const QString name = shortNameOf(job->file);
        auto work = [job, name, isLacking = plots_.log().backfill().isLacking(),
                     &schemas = playback_.catalogue().schemas()](JobContext& context) {
            std::ranges::for_each(job->write(schemas), context.warn);
            if (isLacking) {
                context.warn(tr("%1 lacks the earlier steps that had not been measured.")
                                 .arg(name)
                                 .toStdString());
            }
            return tr("Exported the plots to %1").arg(QString::fromStdString(job->file.string()));
        };
        start({tr("Exporting %1").arg(name), job->file, 0, std::move(work)});
    });
}

} // namespace volery
