#include "widgets/window/file_commands.h"

#include "volery/io/examples.h"
#include "widgets/document/document.h"
#include "widgets/look/text.h"
#include "widgets/panels/number_field.h"
#include "widgets/window/command.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace volery {

namespace {

constexpr auto folderKey = "files/folder";

/// The example's behaviour, and its entry in the menu. One that cannot be read has no behaviour,
/// and says why when it is chosen.
std::pair<std::string, Command> entryFor(const Example& example, const Schemas& schemas)
{
    const QString name = QString::fromStdString(example.name);
    try {
        const Scenario scenario = loadScenario(example.file, schemas).scenario;
        const QString title = QString::fromStdString(scenario.title).simplified();
        return {scenario.behaviour,
                {plainEntry(title.isEmpty() ? name : title),
                 QString::fromStdString(scenario.description).simplified()}};
    } catch (const std::exception& error) {
        return {{}, {plainEntry(name), error.what()}};
    }
}

} // namespace

FileCommands::FileCommands(Document& document, QMenu& menu, QWidget& window)
    : QObject(&window)
    , document_(document)
    , window_(window)
{
    addCommand(menu,
               {tr("&New"), tr("Start again from the default flock"), QKeySequence::New, "new"},
               [this] {
                   if (mayDiscard())
                       document_.open({}, {});
               });
    addCommand(menu, {tr("&Open…"), tr("Open a scenario file"), QKeySequence::Open, "open"},
               [this] { chooseAndOpen(); });
    addExamples(*menu.addMenu(tr("&Examples")));
    menu.addSeparator();
    addCommand(menu,
               {tr("&Save"), tr("Save the set-up as it now stands"), QKeySequence::Save, "save"},
               [this] { save(); });
    addCommand(menu, {tr("Save &As…"), tr("Save the set-up under a new name"), tr("Ctrl+Shift+S")},
               [this] { saveAs(); });

    connect(&document, &Document::changed, this, &FileCommands::updateTitle);
    updateTitle();
}

void FileCommands::open(const std::filesystem::path& file)
{
    try {
        document_.open(loadScenario(file, document_.schemas()), file);
    } catch (const std::exception& error) {
        emit failed(error.what());
    }
}

bool FileCommands::mayDiscard()
{
    finishTyping();
    if (!document_.isModified())
        return true;
    QMessageBox box(QMessageBox::NoIcon, QString(),
                    tr("Save the changes to \"%1\"?").arg(documentName()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

void FileCommands::addExamples(QMenu& menu)
{
    std::map<std::string, QMenu*> byBehaviour;
    for (const BehaviourSchema& behaviour : document_.schemas())
        byBehaviour[behaviour.name]
            = menu.addMenu(plainEntry(QString::fromStdString(behaviour.title)));
    for (const Example& example : examples()) {
        const auto [behaviour, command] = entryFor(example, document_.schemas());
        addCommand(byBehaviour.contains(behaviour) ? *byBehaviour[behaviour] : menu, command,
                   [this, file = example.file] {
                       if (mayDiscard())
                           open(file);
                   });
    }
    for (const auto& [behaviour, list] : byBehaviour)
        list->menuAction()->setVisible(!list->isEmpty());
    menu.menuAction()->setVisible(!menu.isEmpty());
}

void FileCommands::chooseAndOpen()
{
    if (!mayDiscard())
        return;
    if (const std::filesystem::path file = chooseFile(false); !file.empty())
        open(file);
}

bool FileCommands::save()
{
    if (document_.file().empty())
        return saveAs();
    return (!document_.hasFileChanged() || mayOverwrite()) && saveTo(document_.file());
}

bool FileCommands::mayOverwrite()
{
    QMessageBox box(
        QMessageBox::NoIcon, QString(),
        tr("Another program has changed \"%1\". Save over those changes?").arg(documentName()),
        QMessageBox::Save | QMessageBox::Cancel, &window_);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Save;
}

bool FileCommands::saveAs()
{
    const std::filesystem::path file = chooseFile(true);
    return !file.empty() && saveTo(file);
}

bool FileCommands::saveTo(const std::filesystem::path& file)
{
    try {
        document_.saveAs(file);
        return true;
    } catch (const std::exception& error) {
        emit failed(error.what());
        return false;
    }
}

std::filesystem::path FileCommands::chooseFile(bool toSave)
{
    QFileDialog dialog(&window_, toSave ? tr("Save scenario") : tr("Open scenario"),
                       QSettings().value(folderKey).toString(),
                       tr("Scenarios (*.toml);;All files (*)"));
    dialog.setAcceptMode(toSave ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog.setFileMode(toSave ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
    if (toSave) {
        dialog.setDefaultSuffix("toml");
        dialog.selectFile(document_.file().empty()
                              ? "scenario.toml"
                              : QFileInfo(document_.file()).absoluteFilePath());
    }
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const QFileInfo chosen(dialog.selectedFiles().constFirst());
    QSettings().setValue(folderKey, chosen.absolutePath());
    return chosen.filesystemAbsoluteFilePath();
}

QString FileCommands::documentName() const
{
    if (!document_.file().empty())
        return QFileInfo(document_.file()).fileName();
    const std::string& title = document_.setUp().title;
    return title.empty() ? tr("Untitled") : QString::fromStdString(title).simplified();
}

void FileCommands::updateTitle()
{
    // Qt puts the modified mark at "[*]", and shows a doubled one as it is.
    window_.setWindowTitle(documentName().replace("[*]", "[*][*]") + "[*]");
    window_.setWindowModified(document_.isModified());
}

} // namespace volery
