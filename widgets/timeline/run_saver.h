#pragma once

#include <QObject>

#include <filesystem>

namespace volery {

class Document;
class BackgroundTask;
class JobBoard;
class Playback;

/// Saves the whole timeline as a scenario with events, which replays to the hash that it records.
class RunSaver : public QObject {
public:
    RunSaver(Document& document, Playback& playback, JobBoard& board, QObject* parent);

    /// Returns at once. The document's notices tell how it went.
    void save(const std::filesystem::path& file);

    bool isBusy() const { return saving_ > 0; }

private:
    void saveTimeline(const std::filesystem::path& file, const QString& name);
    BackgroundTask* newTask();
    void end(BackgroundTask& backgroundTask);

    Document& document_;
    Playback& playback_;
    JobBoard& board_;
    int saving_ = 0;
};

} // namespace volery
