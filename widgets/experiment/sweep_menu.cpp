#include "widgets/experiment/sweep_menu.h"

#include "volery/sweep/loading.h"
#include "widgets/controls/command.h"
#include "widgets/controls/file_dialog.h"
#include "widgets/controls/notice_board.h"
#include "widgets/controls/text.h"
#include "widgets/experiment/experiment_window.h"
#include "widgets/files/recent_files.h"
#include "widgets/recording/destinations.h"

#include <QMenuBar>
#include <QMessageBox>

namespace volery {

namespace fs = std::filesystem;

SweepMenu::SweepMenu(ExperimentWindow& window)
    : QObject(&window)
    , window_(window)
{
    QMenu& menu = *window.menuBar()->addMenu(tr("&Sweep"));
    const auto opening = [this](const fs::path& path) { open(path); };
    addCommand(menu,
               {tr("&New"), tr("Set up a sweep of the open scenario"), QKeySequence::New, "new"},
               [this] {
                   if (mayReplaceForm())
                       attempt([this] { window_.startAfresh(); });
               });
    addCommand(menu, {tr("&Open Sweep…"), tr("Open a sweep's file"), QKeySequence::Open, "open"},
               [this, opening] {
                   choose(tr("Open sweep"), tr("Sweeps (*.toml);;All files (*)"), opening);
               });
    addCommand(
        menu,
        {tr("Open &Results…"), tr("Open a sweep's folder, finished or not"), tr("Ctrl+Shift+O")},
        [this, opening] { choose(tr("Open a folder of results"), {}, opening); });
    listRecentFiles(Recent::SweepFolders, *menu.addMenu(tr("Recen&t Results")), opening);
    addExamples(*menu.addMenu(tr("E&xamples")));
    menu.addSeparator();
    QAction* saving = addCommand(
        menu,
        {tr("&Save Sweep…"), tr("Save the sweep and its scenario, for volery-cli or a cluster"),
         QKeySequence::Save, "save"},
        [this] { save(); });
    QAction* exporting = addCommand(
        menu,
        {tr("&Export Figure…"), tr("Write the chart as PDF or PNG"), tr("Ctrl+Shift+E"), "export"},
        [this] { exportFigure(); });
    addCommand(menu, {tr("Results &Go To…"), tr("Choose where the folders of new sweeps are made")},
               [this] {
                   choose(tr("Make new folders of results in"), {},
                          [](const fs::path& folder) { setFolderFor(OutputKind::Data, folder); });
               });
    menu.addSeparator();
    addCommand(menu, {tr("&Close"), tr("Close this window; a running sweep goes on"), tr("Ctrl+W")},
               [this] { window_.close(); });

    nowAndOn(window, &ExperimentWindow::statusChanged, this, [this, saving, exporting] {
        saving->setEnabled(window_.canBeSaved());
        exporting->setEnabled(window_.hasFigure());
    });
}

void SweepMenu::open(const fs::path& path)
{
    if (mayReplaceForm())
        attempt([&] { window_.open(path); });
}

bool SweepMenu::mayReplaceForm()
{
    return window_.isFormKept()
        || QMessageBox::question(&window_, tr("Experiment"),
                                 tr("The sweep in the form has been neither saved nor started."),
                                 QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel)
               == QMessageBox::Discard;
}

void SweepMenu::addExamples(QMenu& menu)
{
    for (const Example& example : exampleSweeps()) {
        Sweep sweep{.title = example.name};
        attempt([&] { sweep = loadSweep(example.file).sweep; });
        addCommand(menu,
                   {plainEntry(QString::fromStdString(sweep.title)),
                    QString::fromStdString(sweep.description)},
                   [this, file = example.file] { open(file); });
    }
    menu.setToolTipsVisible(true);
}

/// A folder, if there is no filter.
void SweepMenu::choose(const QString& title, const QString& filter,
                       const std::function<void(const fs::path&)>& take)
{
    auto* dialog = new FileDialog(window_, title, folderFor(OutputKind::Data), filter);
    dialog->chooseLater(filter.isEmpty() ? QFileDialog::Directory : QFileDialog::ExistingFile,
                        *this, take, Qt::QueuedConnection);
}

void SweepMenu::save()
{
    chooseOutput(window_, window_.name(),
                 {OutputKind::Data, tr("Save sweep"), tr("Sweeps"), {}, "toml"},
                 [this](const fs::path& file) {
                     attempt([&] { window_.save(file); },
                             tr("Saved %1, with %2 beside it.")
                                 .arg(shortNameOf(file), shortNameOf(scenarioFileFor(file))));
                 });
}

void SweepMenu::exportFigure()
{
    chooseOutput(window_, window_.name(),
                 {OutputKind::Data, tr("Export figure"), tr("Figures"), {}, "pdf", "png"},
                 [this](const fs::path& file) {
                     attempt([&] { window_.exportFigure(file); },
                             tr("Wrote %1.").arg(shortPathOf(file)));
                 });
}

void SweepMenu::attempt(const std::function<void()>& action, const QString& whenDone)
{
    window_.notices().clear();
    try {
        action();
        if (!whenDone.isEmpty())
            window_.notices().mention(whenDone);
    } catch (const std::exception& error) {
        window_.notices().reportFailure(QString::fromStdString(reasonOf(error)));
    }
}

} // namespace volery
