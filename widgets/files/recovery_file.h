#pragma once

#include "volery/scenario/file.h"

#include <QDateTime>
#include <QLockFile>

namespace volery {

/// A copy of unsaved work in the user's data folder: a scenario file, with a first line that names
/// the original. A lock marks it as one window's for as long as this object lives.
class RecoveryFile {
public:
    struct Contents {
        LoadedScenario loaded;
        std::filesystem::path original; ///< Empty if it was never saved.
    };

    /// Under a new name. Nothing is on disk before the first `write`.
    RecoveryFile();

    /// The files that no running program holds, newest first, and now locked.
    static std::vector<std::unique_ptr<RecoveryFile>> claimAbandoned();

    const QString& path() const { return path_; }
    QDateTime written() const;

    /// Throws InputError if it is damaged.
    Contents read(const Schemas& schemas) const;

    /// Replaces the file atomically. Throws RunError.
    void write(const Scenario& scenario, const std::filesystem::path& original,
               const SourceText& comments = {});
    void remove();

private:
    explicit RecoveryFile(QString path);

    QString path_;
    QLockFile lock_;
};

} // namespace volery
