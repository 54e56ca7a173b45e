#include "widgets/files/recovery_offer.h"

#include "widgets/controls/file_names.h"
#include "widgets/controls/modal_work.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace volery {

namespace {

using Question = QMessageBox;

/// `text` in a box whose Esc and close button put the matter off.
Question::ButtonRole ask(const QString& text, bool isRecoverable, QWidget& window)
{
    Question box(Question::NoIcon, Question::tr("Unsaved work"), text, {}, &window);
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* keep = box.addButton(
        isRecoverable ? Question::tr("Not Now") : Question::tr("Keep It"), Question::RejectRole);
    box.addButton(isRecoverable ? Question::tr("Discard") : Question::tr("Delete It"),
                  Question::DestructiveRole);
    box.setEscapeButton(keep);
    box.setDefaultButton(
        isRecoverable ? box.addButton(Question::tr("Recover"), Question::AcceptRole) : keep);
    box.exec();
    return box.buttonRole(box.clickedButton());
}

QString questionAbout(const OpenedFile& contents, const QDateTime& written)
{
    const QFileInfo original(qtNameOf(contents.file));
    const QString title = QString::fromStdString(contents.loaded.scenario.title).simplified();
    const QString name = !contents.file.empty() ? original.fileName()
                       : title.isEmpty()        ? Question::tr("Untitled")
                                                : title.left(100);
    QString text
        = Question::tr("Volery stopped before the changes to \"%1\" were saved. Recover them, "
                       "as they stood on %2?")
              .arg(name, QLocale(QLocale::English).toString(written, "d MMMM 'at' HH:mm"));
    if (!contents.file.empty())
        text += "\n\n" + textOfPath(contents.file);
    if (original.exists() && original.lastModified() > written)
        text += "\n" + Question::tr("That file has been changed since, and Save would replace it.");
    return text;
}

} // namespace

std::optional<Recovered> offerAbandonedWork(const Schemas& schemas, QWidget& window)
{
    for (std::unique_ptr<RecoveryFile>& file : RecoveryFile::claimAbandoned()) {
        std::optional<OpenedFile> contents;
        QString text;
        try {
            const auto read = [&] {
                auto [loaded, original] = file->read(schemas);
                contents = prepareToOpen(std::move(loaded), original, schemas);
            };
            if (!workModally(&window, Question::tr("Reading unsaved work"), read) || !contents)
                return std::nullopt;
            text = questionAbout(*contents, file->written());
        } catch (const std::exception& error) {
            text = Question::tr(
                       "Volery stopped with unsaved work, but its copy cannot be read. %1\n\n"
                       "The copy is a scenario file, which a text editor may still mend:\n%2")
                       .arg(error.what(), textOfPath(pathOfQtName(file->path())));
        }
        const Question::ButtonRole answer = ask(text, contents.has_value(), window);
        if (answer == Question::AcceptRole && contents)
            return Recovered{std::move(file), std::move(*contents)};
        if (answer == Question::DestructiveRole)
            file->remove();
    }
    return std::nullopt;
}

} // namespace volery
