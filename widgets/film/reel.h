#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>

class QImage;

namespace volery {

class Catalogue;
struct Scenario;
struct State;

/// Where a film's frames go: a video file, or a folder of PNGs. Failures throw RunError.
class Reel {
public:
    /// Changes nothing yet. Throws InputError. `stop` cuts a wait for ffmpeg short.
    static std::unique_ptr<Reel> open(const std::filesystem::path& file, const Scenario& run,
                                      const Catalogue& catalogue, const std::stop_token& stop);

    virtual ~Reel() = default;

    virtual void add(const QImage& frame, const State& state) = 0;

    /// `last` is the state of the last frame.
    virtual void finish(const Scenario& run, const State& last) = 0;

    virtual void discard() = 0;
};

} // namespace volery
