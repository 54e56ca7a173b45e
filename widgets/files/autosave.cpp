#include "widgets/files/autosave.h"

#include "widgets/document/document.h"
#include "widgets/files/recovery_file.h"

namespace volery {

namespace {

constexpr std::chrono::seconds delay{2};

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
    connect(&document, &Document::failed, this, [this] { inherited_.reset(); });
}

Autosave::~Autosave()
{
    thread_.waitForDone();
    if (std::uncaught_exceptions() == 0)
        writer_->clear();
}

void Autosave::inherit(std::unique_ptr<RecoveryFile> file)
{
    inherited_ = std::move(file);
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

// Only what is recovered is modified from the start.
void Autosave::takeOver()
{
    if (!inherited_ || !document_.isModified())
        return;
    hasFile_ = true;
    thread_.start([this, file = std::shared_ptr(std::move(inherited_))] {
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
            if (!std::exchange(writer_->hasComplained, true))
                emit failed(tr("Unsaved work would not survive a crash: %1").arg(error.what()));
        }
    });
}

} // namespace volery
