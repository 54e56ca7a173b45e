#pragma once

#include "volery/scenario/file.h"

namespace volery {

class Document;

/// Which file a document belongs to, and how its set-up differs from what that file holds.
class FileState {
public:
    explicit FileState(Document& document);

    /// Empty if the scenario needs a name before it can be saved.
    const std::filesystem::path& path() const { return path_; }
    const SourceText& sourceText() const { return sourceText_; }

    /// A change of the view does not count.
    bool isModified() const;

    /// Whether the file holds a recorded run, whose events the set-up no longer has.
    bool wouldSaveOverRun() const;

    /// Whether another program has written the file since it was opened or saved.
    bool hasChangedOnDisk() const;

    /// An example is opened as a copy, with no path. `saved` is null for recovered work.
    void noteOpened(const std::filesystem::path& path, SourceText text,
                    std::shared_ptr<Scenario> saved);

    /// `written` is the set-up as it was saved.
    void noteSaved(const std::filesystem::path& path, Scenario written);

private:
    Document& document_;
    std::filesystem::path path_;
    SourceText sourceText_;
    std::optional<std::filesystem::file_time_type> writeTime_;

    /// Null for recovered work. `isModified` overwrites its view, to compare without a copy.
    std::shared_ptr<Scenario> saved_ = std::make_shared<Scenario>();
};

} // namespace volery
