#pragma once

#include "volery/run/recorder.h"
#include "widgets/film/shot.h"

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <thread>

namespace volery {

class Catalogue;
class FramePainter;
class FrameSink;

/// Films a run: one frame for each `record`. Frames are drawn and encoded on a thread of its own,
/// and `record` waits while that is behind, so none is dropped.
///
/// It needs a QApplication, but no display. Where EGL gives no OpenGL it borrows the window
/// system's, through the plan's `spare`.
class Film : public Recorder {
public:
    /// `file` ends in .mp4, .webm or .gif, or is a folder for PNG frames. Throws InputError, with
    /// nothing changed, for whatever can be known to fail: the file, the caption, ffmpeg or OpenGL.
    /// `catalogue` must outlive the film.
    Film(const std::filesystem::path& file, FilmPlan plan, const Catalogue& catalogue);

    /// Finishes a film that is neither finished nor cancelled, but reports no failure.
    ~Film() override;

    void observe(const State& state) override;
    void noticeLayoutEdit() override { shotMaker_.outdateHeatMap(); }

    /// Throws RunError, at every call, once the film has failed.
    void record(FrameSource& source) override;

    /// Waits for the last frame and closes the file, which for a GIF takes a while. Throws RunError
    /// if the film has failed. Any thread may call it, once no more frames are to come.
    void finish(Completion completion) override;

    // The rest is for any thread at any time.

    /// Acts from the next step on.
    void setView(const ViewSettings& view);

    /// Replaces the run that a video carries, for one that has gained events while it was filmed.
    void setRun(Scenario run);

    /// Gives the film up, without waiting: what was written goes, and an older file comes back.
    /// `record` and `finish` then do nothing.
    void cancel();

    std::int64_t framesWritten() const { return framesWritten_; }

    /// What the user should hear of since the last call, such as that few players take an odd size.
    std::vector<std::string> takeWarnings();

private:
    /// Calls `change` under the lock, and wakes whoever waits.
    template <typename Change>
    std::invoke_result_t<Change> tell(const Change& change);

    void passOn(const std::vector<std::string>& warnings);
    std::optional<Shot> awaitShot(); ///< Nothing once the film is cancelled, or closing and done.
    void work(FramePainter& painter);

    ShotMaker shotMaker_; ///< The simulation's thread alone uses it.
    std::stop_source cancellation_;
    std::stop_source closing_;        ///< Ends a wait for the plots.
    std::unique_ptr<FrameSink> sink_; ///< The film's thread alone uses it.
    std::atomic<std::int64_t> framesWritten_ = 0;

    std::mutex mutex_; ///< Guards the rest.
    std::condition_variable changed_;
    std::deque<Shot> shots_;
    std::optional<ViewSettings> newView_;
    std::vector<std::string> warnings_;
    FilmPlan plan_;
    std::optional<std::string> failure_;
    bool isClosing_ = false;  ///< No more frames are taken.
    bool isCutShort_ = false; ///< Its run did not reach the end.
    bool isOver_ = false;

    std::jthread thread_; ///< Last, so that it ends before the rest goes.
};

} // namespace volery
