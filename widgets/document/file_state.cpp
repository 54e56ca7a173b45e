#include "widgets/document/file_state.h"

#include "volery/io/examples.h"
#include "widgets/document/document.h"

#include <algorithm>

namespace volery {

namespace {

std::optional<std::filesystem::file_time_type> lastWritten(const std::filesystem::path& file)
{
    std::error_code absent;
    const auto time = last_write_time(file, absent);
    return absent ? std::nullopt : std::optional(time);
}

bool isExample(const std::filesystem::path& file)
{
    return std::ranges::any_of(examples(), [&](const Example& example) {
        std::error_code missing;
        return std::filesystem::equivalent(example.file, file, missing);
    });
}

} // namespace

FileState::FileState(Document& document)
    : document_(document)
{
}

bool FileState::isModified() const
{
    if (saved_)
        saved_->view = document_.setUp().view;
    return !saved_ || document_.setUp() != *saved_;
}

bool FileState::wouldSaveOverRun() const
{
    return saved_ && saved_->recorded && !document_.setUp().recorded;
}

bool FileState::hasChangedOnDisk() const
{
    const auto written = lastWritten(path_);
    return written && written != writeTime_;
}

void FileState::noteOpened(const std::filesystem::path& path, SourceText text,
                           std::shared_ptr<Scenario> saved)
{
    path_ = isExample(path) ? std::filesystem::path() : path;
    sourceText_ = std::move(text);
    writeTime_ = lastWritten(path_);
    saved_ = std::move(saved);
}

void FileState::noteSaved(const std::filesystem::path& path, Scenario written)
{
    path_ = path;
    writeTime_ = lastWritten(path_);
    saved_ = std::make_shared<Scenario>(std::move(written));
    emit document_.saved();
}

} // namespace volery
