#pragma once

#include "volery/base/output_lock.h"
#include "volery/run/recorder.h"
#include "widgets/film/film_plan.h"

#include <atomic>
#include <filesystem>
#include <mutex>

namespace volery {

class Catalogue;
class Film;

/// Films the live run. The film is made at the first step that it is shown, on the simulation's
/// thread, so the window does not wait for it and no step slips by meanwhile.
class LiveRecorder : public Recorder {
public:
    LiveRecorder(std::filesystem::path file, FilmPlan plan, std::int64_t stepsPerFrame,
                 const Catalogue& catalogue);

    /// Keeps a failure for `finish`.
    void record(FrameSource& source) override;

    void noticeLayoutEdit() override;

    /// Takes no more frames, and waits for the file. Throws whatever has gone wrong.
    void finish(Completion completion) override;

    // The rest is for any thread.

    /// The window lags behind the run, so it also says what the run's own view was as it knew it.
    void setView(const ViewSettings& view, const ViewSettings& runsOwn);

    void setRun(Scenario run);

    void discard();

    std::int64_t frames() const { return frames_; }
    bool hasFailed() const;
    std::vector<std::string> takeWarnings();

private:
    std::shared_ptr<Film> film() const;
    std::shared_ptr<Film> makeFilm();

    std::filesystem::path file_;
    std::optional<OutputLock> lock_; ///< From the first frame until `finish`.
    FilmPlan plan_;
    std::int64_t stepsPerFrame_;
    const Catalogue& catalogue_;
    std::optional<std::int64_t> lastStep_;
    std::int64_t countedFrom_ = 0;
    std::atomic<std::int64_t> frames_ = 0;
    std::atomic<bool> isStopped_ = false;

    mutable std::mutex mutex_; ///< Guards the rest.
    std::shared_ptr<Film> film_;
    std::optional<std::pair<ViewSettings, ViewSettings>> newView_;
    std::exception_ptr failure_;
    bool isDiscarded_ = false;
};

} // namespace volery
