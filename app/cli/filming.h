#pragma once

#include "command.h"
#include "volery/io/video_module.h"

namespace volery {

class Outputs;
struct RunStart;

/// The pictures of `run`: --video and --image, with --size and --fps. One that fails is given up,
/// and costs the run nothing else.
class Filming : public Recorder {
public:
    /// Throws InputError. It starts threads, so make it after the `Interruption`.
    Filming(const Arguments& arguments, const RunStart& start, const Catalogue& catalogue,
            Outputs& outputs);
    ~Filming() override;

    void observe(const State& state) override;
    void record(Runner& runner) override;
    void finish() override;

    /// Gives each failure once.
    std::optional<std::string> takeNewFailure();

    /// Throws RunError if one has failed. Call it once all else is written.
    void reportFailure() const;

private:
    template <typename Action>
    void forEach(const Action& action);

    std::unique_ptr<FilmModule> module_;
    std::vector<std::unique_ptr<Recorder>> recorders_;
    std::vector<std::string> failures_;
    std::size_t taken_ = 0;
};

} // namespace volery
