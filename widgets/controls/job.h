#pragma once

#include <QString>

#include <atomic>
#include <filesystem>
#include <functional>
#include <stop_token>

namespace volery {

/// What a job's thread shares with the window.
struct JobContext {
    std::stop_token stop;
    std::atomic<std::int64_t> done = 0; ///< Samples so far.
    std::function<void(const std::string&)> warn = [](const std::string& /*text*/) {};
};

/// Writes one output, on a thread of its own.
struct Job {
    QString activity;           ///< "Rendering flock.mp4".
    std::filesystem::path file; ///< Empty if it writes none.
    std::int64_t samples = 0;   ///< 0 if it tells its progress only by `reportProgress`.

    /// Returns what to tell the user, or nothing if it was stopped and left no file. It may use
    /// only what it owns, and must look for a stop just before it commits its file.
    std::function<QString(JobContext&)> work;

    bool isRepeatable = true; ///< If not, quitting waits for it.
};

} // namespace volery
