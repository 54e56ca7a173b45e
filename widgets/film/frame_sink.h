#pragma once

#include "volery/run/recorder.h"

#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

class QImage;

namespace volery {

class Catalogue;
struct Scenario;
struct State;

/// Where a film's frames go: a video file, or a folder of PNGs. Failures throw RunError.
class FrameSink {
public:
    /// Changes nothing yet. Throws InputError. `stop` cuts a wait for ffmpeg short.
    static std::unique_ptr<FrameSink> open(const std::filesystem::path& file, const Scenario& run,
                                           const Catalogue& catalogue, const std::stop_token& stop);

    virtual ~FrameSink() = default;

    virtual void add(const QImage& frame, const State& state) = 0;

    /// `last` is the state of the last frame.
    virtual void finish(const Scenario& run, const State& last, Completion completion) = 0;

    virtual void discard() = 0;

    /// What the user should hear of since the last call.
    virtual std::vector<std::string> takeNotices() { return {}; }
};

} // namespace volery
