#include "widgets/files/autosave.h"

#include "widgets/controls/file_names.h"
#include "widgets/controls/modal_work.h"
#include "widgets/document/document.h"
#include "widgets/files/recovery_file.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace volery {

namespace {

constexpr std::chrono::seconds delay{2};

using Question = QMessageBox;

/// Esc and the close button keep the file, to be asked about again.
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

struct Autosave::WriterState {
    std::shared_ptr<RecoveryFile> file = std::make_shared<RecoveryFile>();
    std::shared_ptr<const Scenario> written;
    std::filesystem::path original;
    SourceText comments;
    bool hasComplained = false;

    void clear()
    {
        file->remove();
        written.reset();
    }
};

Autosave::Autosave(Document& document, QObject* parent)
    : QObject(parent)
    , document_(document)
    , writer_(std::make_unique<WriterState>())
{
    thread_.setMaxThreadCount(1);
    due_.setSingleShot(true);
    due_.setInterval(delay);
    connect(&due_, &QTimer::timeout, this, &Autosave::write);
    connect(&document, &Document::opened, this, &Autosave::takeOver);
    connect(&document, &Document::setUpChanged, this, &Autosave::follow);
    connect(&document, &Document::saved, this, &Autosave::follow);
    connect(&document, &Document::failed, this, [this] { recovered_.reset(); });
}

Autosave::~Autosave()
{
    thread_.waitForDone();
    if (std::uncaught_exceptions() == 0)
        writer_->clear();
}

void Autosave::offerAbandonedWork(QWidget& window, const std::function<bool()>& mayOpen)
{
    const Schemas& schemas = document_.schemas();
    for (std::unique_ptr<RecoveryFile>& file : RecoveryFile::claimAbandoned()) {
        std::optional<OpenedFile> contents;
        QString text;
        try {
            const auto read = [&] {
                auto [loaded, original] = file->read(schemas);
                contents = prepareToOpen(std::move(loaded), original, schemas);
            };
            if (!workModally(&window, Question::tr("Reading unsaved work"), read) || !contents)
                return;
            text = questionAbout(*contents, file->written());
        } catch (const std::exception& error) {
            text = Question::tr(
                       "Volery stopped with unsaved work, but its copy cannot be read. %1\n\n"
                       "The copy is a scenario file, which a text editor may still mend:\n%2")
                       .arg(error.what(), textOfPath(pathOfQtName(file->path())));
        }
        const Question::ButtonRole answer = ask(text, contents.has_value(), window);
        if (answer == Question::AcceptRole && contents) {
            if (mayOpen()) {
                recovered_ = std::move(file);
                document_.open(std::move(*contents), Document::Opened::AsRecovered);
            }
            return;
        }
        if (answer == Question::DestructiveRole)
            file->remove();
    }
}

void Autosave::follow()
{
    if (document_.isModified()) {
        if (!due_.isActive())
            due_.start();
        return;
    }
    due_.stop();
    if (std::exchange(hasFile_, false))
        thread_.start([this] { writer_->clear(); });
}

// A document that is modified as soon as it is opened is the recovered one.
void Autosave::takeOver()
{
    if (!recovered_ || !document_.isModified())
        return;
    hasFile_ = true;
    thread_.start([this, file = std::shared_ptr(std::move(recovered_))] {
        writer_->clear();
        writer_->file = file;
    });
}

void Autosave::write()
{
    if (thread_.activeThreadCount() > 0) {
        due_.start();
        return;
    }
    hasFile_ = true;
    std::error_code noFolder;
    const std::filesystem::path& file = document_.file();
    thread_.start([this, scenario = std::make_shared<const Scenario>(document_.setUp()),
                   comments = document_.sourceText(),
                   original = file.empty() ? file : absolute(file, noFolder)] {
        if (writer_->written && *writer_->written == *scenario && writer_->original == original
            && writer_->comments == comments)
            return;
        try {
            writer_->file->write(*scenario, original, comments);
            writer_->written = scenario;
            writer_->original = original;
            writer_->comments = comments;
            writer_->hasComplained = false;
        } catch (const std::exception& error) {
            if (std::exchange(writer_->hasComplained, true))
                return;
            const QString text = tr("Unsaved work would not survive a crash: %1").arg(error.what());
            // Queued, since a write may outlast the document.
            QMetaObject::invokeMethod(
                this, [this, text] { emit document_.failed(text); }, Qt::QueuedConnection);
        }
    });
}

} // namespace volery
