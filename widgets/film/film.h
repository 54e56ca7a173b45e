#pragma once

#include "volery/run/recorder.h"
#include "widgets/film/film_plan.h"

#include <filesystem>

namespace volery {

class Catalogue;

/// Films a run: one frame for each `record`. Frames are drawn and encoded on a thread of its own,
/// and `record` waits while that is behind, so none is dropped.
///
/// It needs a QGuiApplication, but no display. Where EGL gives no OpenGL it borrows the window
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

    /// Throws RunError, at every call, once the film has failed.
    void record(Runner& runner) override;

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

    std::int64_t framesWritten() const;

    /// What the user should hear of since the last call, such as that few players take an odd size.
    std::vector<std::string> takeWarnings();

private:
    class WorkerPool;
    std::unique_ptr<WorkerPool> pool_;
};

} // namespace volery
