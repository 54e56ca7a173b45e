#include "widgets/files/file_commands.h"

#include "volery/behaviour/loader/catalogue.h"
#include "volery/sweep/folder.h"
#include "volery/sweep/sweep_file.h"
#include "widgets/controls/command.h"
#include "widgets/controls/file_dialog.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/job_board.h"
#include "widgets/controls/modal_work.h"
#include "widgets/controls/text.h"
#include "widgets/controls/typed_field.h"
#include "widgets/document/document.h"
#include "widgets/files/autosave.h"
#include "widgets/files/recent_files.h"
#include "widgets/files/recovery_file.h"
#include "widgets/gallery/gallery.h"
#include "widgets/timeline/save_run.h"

#include <QMenu>
#include <QMessageBox>
#include <QTimer>

namespace volery {

namespace {

constexpr auto folderKey = "files/folder";

/// The question is plain text.
int ask(const QString& question, QMessageBox::StandardButtons answers,
        QMessageBox::StandardButton usual, QWidget& window)
{
    QMessageBox box(QMessageBox::NoIcon, QString(), question, answers, &window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(usual);
    return box.exec();
}

bool maySaveInPlace(const Document& document)
{
    return !document.file().empty() && !document.wouldSaveOverRun()
        && !belongsToResults(document.file());
}

} // namespace

FileCommands::FileCommands(Document& document, Playback& playback, JobBoard& board, QMenu& menu,
                           QWidget& window)
    : QObject(&window)
    , document_(document)
    , catalogue_(playback.catalogue())
    , board_(board)
    , window_(window)
    , examples_(exampleCards(document.schemas()))
    , autosave_(new Autosave(document, this))
{
    addCommand(menu,
               {tr("&New"), tr("Start again from the default flock"), QKeySequence::New, "new"},
               [this] { startAfresh(); });
    addCommand(menu,
               {tr("&Open…"), tr("Open a scenario, a saved run, a checkpoint or a sweep"),
                QKeySequence::Open, "open"},
               [this] { chooseAndOpen(); });
    listRecentFiles(Recent::Scenarios, *menu.addMenu(tr("Open &Recent")),
                    [this](const std::filesystem::path& file) { open(file); });
    addCommand(menu,
               {tr("&Gallery…"), tr("Choose an example or a recent file"), tr("Ctrl+G"), "gallery"},
               [this] { showGallery(); });
    addExamples(*menu.addMenu(tr("&Examples")));
    QAction* recovery = addCommand(
        menu, {tr("Re&cover Unsaved Work…"), tr("Bring back what was open when Volery crashed")},
        [this] { recover(); });
    connect(&menu, &QMenu::aboutToShow, recovery,
            [recovery] { recovery->setVisible(!RecoveryFile::claimAbandoned().empty()); });
    menu.addSeparator();
    addCommand(menu,
               {tr("&Save"), tr("Save the set-up as it now stands"), QKeySequence::Save, "save"},
               [this] { save(); });
    addCommand(menu, {tr("Save &As…"), tr("Save the set-up under a new name"), tr("Ctrl+Shift+S")},
               [this] { saveAs(); });
    addCommand(
        menu,
        {tr("Save R&un…"), tr("Save the whole timeline, to be replayed exactly"), tr("Ctrl+Alt+S")},
        [this, &playback] { saveRun(playback); });
    revert_ = addCommand(menu, {tr("Re&vert"), tr("Read the file again, as it is on disk")},
                         [this] { revert(); });

    connect(&document, &Document::setUpChanged, this, &FileCommands::updateTitle);
    connect(&document, &Document::saved, this, &FileCommands::updateTitle);
    connect(&document, &Document::opened, this, [this] {
        if (!document_.file().empty())
            noteRecentFile(Recent::Scenarios, document_.file());
    });
    updateTitle();
    QTimer::singleShot(0, this, &FileCommands::recover);
}

bool FileCommands::mayDiscard()
{
    finishTyping();
    if (!document_.isModified())
        return true;
    const int answer = ask(tr("Save the changes to \"%1\"?").arg(documentName()),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
                           QMessageBox::Save, window_);
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

void FileCommands::open(const std::filesystem::path& file)
{
    if (mayDiscard())
        load(file);
}

void FileCommands::showGallery()
{
    const QList<Gallery*> earlier = window_.findChildren<Gallery*>();
    if (std::ranges::any_of(earlier, &QWidget::isVisible))
        return;
    std::vector<Card> cards = recentCards();
    cards.insert(cards.end(), examples_.begin(), examples_.end());
    auto* gallery = new Gallery(std::move(cards), window_);
    connect(gallery, &Gallery::finished, gallery, &QObject::deleteLater);
    // Queued, so that the next dialog does not run within one of the gallery's events.
    connect(gallery, &Gallery::chosen, this, &FileCommands::open, Qt::QueuedConnection);
    connect(gallery, &Gallery::newWanted, this, &FileCommands::startAfresh, Qt::QueuedConnection);
    connect(gallery, &Gallery::openWanted, this, &FileCommands::chooseAndOpen,
            Qt::QueuedConnection);
    gallery->open();
}

void FileCommands::addExamples(QMenu& menu)
{
    QMenu* list = nullptr;
    for (const Card& card : examples_) {
        if (!list || list->title() != plainEntry(card.heading))
            list = menu.addMenu(plainEntry(card.heading));
        addCommand(*list, {plainEntry(card.title), card.description},
                   [this, file = card.file] { open(file); });
    }
    menu.menuAction()->setVisible(!menu.isEmpty());
}

void FileCommands::startAfresh()
{
    if (mayDiscard())
        document_.open(LoadedScenario{}, {});
}

void FileCommands::chooseAndOpen()
{
    if (!mayDiscard())
        return;
    FileDialog dialog(window_, tr("Open scenario"), folderKey,
                      tr("Scenarios, runs and checkpoints (*.toml *.h5);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (const std::filesystem::path file = dialog.choose(); !file.empty())
        load(file);
}

void FileCommands::load(const std::filesystem::path& file)
{
    if (refusesAsBeingWritten(file))
        return;
    try {
        OpenedFile opened;
        if (isSweepFolder(file) || isSweepFile(file))
            emit sweepChosen(file);
        else if (workModally(&window_, tr("Open"), [&] { opened = readToOpen(file, catalogue_); }))
            document_.open(std::move(opened));
    } catch (const std::exception& error) {
        emit document_.failed(error.what());
    }
}

void FileCommands::revert()
{
    if (!document_.isModified()
        || ask(tr("Discard the changes to \"%1\", and read it again?").arg(documentName()),
               QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel, window_)
               == QMessageBox::Discard)
        load(document_.file());
}

void FileCommands::recover()
{
    autosave_->offerAbandonedWork(window_, [this] { return mayDiscard(); });
}

bool FileCommands::save()
{
    if (!maySaveInPlace(document_))
        return saveAs();
    if (document_.fileState().hasChangedOnDisk()
        && ask(tr("Another program has changed \"%1\". Save over those changes?")
                   .arg(documentName()),
               QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel, window_)
               != QMessageBox::Save)
        return false;
    return saveTo(document_.file());
}

bool FileCommands::saveAs()
{
    const std::filesystem::path file
        = chooseToSave(tr("Save scenario"), maySaveInPlace(document_)
                                                ? qtNameOf(absolute(document_.file()).parent_path())
                                                      + '/' + documentName()
                                                : "scenario.toml");
    return !file.empty() && saveTo(file);
}

bool FileCommands::saveTo(const std::filesystem::path& file)
{
    if (refusesAsBeingWritten(file))
        return false;
    try {
        checkApartFromResults(file);
        // The run's answers may change the document meanwhile.
        Scenario written = document_.setUp();
        const SourceText comments = document_.sourceText();
        bool isSaved = false; // A Cancel may come too late.
        workModally(&window_, tr("Save"), [&] {
            saveScenario(written, file, catalogue_.schemas(), comments);
            isSaved = true;
        });
        if (!isSaved)
            return false;
        document_.fileState().noteSaved(file, std::move(written));
        noteRecentFile(Recent::Scenarios, file);
        return true;
    } catch (const std::exception& error) {
        emit document_.failed(error.what());
        return false;
    }
}

void FileCommands::saveRun(Playback& playback)
{
    QString stem = textOfPath(document_.file().stem());
    if (!stem.endsWith("run"))
        stem += stem.isEmpty() ? "run" : "-run";
    if (const std::filesystem::path file = chooseToSave(tr("Save run"), stem + ".toml");
        !file.empty() && !refusesAsBeingWritten(file))
        saveRunAs(file, document_, playback, board_);
}

bool FileCommands::refusesAsBeingWritten(const std::filesystem::path& file)
{
    const bool isBusy = board_.isWriting(file);
    if (isBusy)
        emit document_.failed(tr("%1 is still being written.").arg(textOfPath(file.filename())));
    return isBusy;
}

std::filesystem::path FileCommands::chooseToSave(const QString& title, const QString& suggestion)
{
    FileDialog dialog(window_, title, folderKey, tr("Scenarios and runs (*.toml);;All files (*)"));
    dialog.suggestName(suggestion);
    return dialog.choose();
}

QString FileCommands::documentName() const
{
    if (!document_.file().empty())
        return textOfPath(document_.file().filename());
    const std::string& title = document_.setUp().title;
    return title.empty() ? tr("Untitled") : QString::fromStdString(title).simplified();
}

void FileCommands::updateTitle()
{
    // Qt puts the modified mark at "[*]", and shows a doubled one as it is.
    window_.setWindowTitle(documentName().replace("[*]", "[*][*]") + "[*]");
    window_.setWindowModified(document_.isModified());
    revert_->setEnabled(!document_.file().empty());
}

} // namespace volery
