#pragma once

#include "volery/run/recorder.h"
#include "widgets/film/shot.h"

#include <QImage>

#include <filesystem>

namespace volery {

class Catalogue;
class FramePainter;
class OutputFile;

/// Follows a run as a `Film` would, tails, heat map and plots included, but draws only the frame
/// that it is asked for. It needs what a film does, and throws InputError or RunError for the same
/// causes. It is made, used and destroyed on one thread, which has no OpenGL context of its own.
class Still : public Recorder {
public:
    /// `catalogue` must outlive it.
    Still(FilmPlan plan, const Catalogue& catalogue);
    ~Still() override;

    void observe(const State& state) override;
    void record(FrameSource& source) override;

    /// With the run in its text, and the run's pictures named relative to `file` if one is given.
    QImage picture(const Snapshot& state, const std::filesystem::path& file = {});

    std::vector<std::string> takeWarnings();

private:
    void plot(const State& state, const Workers& workers);

    FilmPlan plan_;
    const Catalogue& catalogue_;
    ShotMaker shotMaker_;
    std::unique_ptr<FramePainter> painter_;
    std::optional<std::int64_t> plotted_; ///< The last step that the plots were given.
};

/// `frame`, with what it can be traced by in its text. `toml` is the run, as `runText` gives it,
/// and `seed` the one in force.
QImage labelled(const QImage& frame, const Scenario& run, const std::string& toml,
                std::int64_t step, std::uint64_t seed);

/// Leaves `file` to be committed. Throws RunError.
void writePng(const QImage& image, OutputFile& file);

} // namespace volery
