#pragma once

#include "volery/run/recorder.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace volery {

/// All that `run` writes. An output that fails costs the run and the other outputs nothing.
class RunOutputs : public Recorder {
public:
    enum class AfterFailure { GiveUp, TryAgain };

    /// They are called, and finished, in the order in which they were added.
    void add(const std::filesystem::path& file, std::unique_ptr<Recorder> recorder,
             AfterFailure afterFailure = AfterFailure::GiveUp);

    void observe(const State& state) override;
    void record(FrameSource& source) override;
    void finish(Completion completion) override;

    /// Shows them what they have missed of the step at which the run has failed.
    void catchUp(FrameSource& source);

    std::optional<std::int64_t> observedStep() const { return observedStep_; }

    /// Set once there is no point in going on: all are given up, or a pipe has lost its reader.
    std::stop_token futility() const { return futility_.get_token(); }

    /// Of the failures that the run outlives, each once.
    std::vector<std::string> takeWarnings();

    std::vector<std::string> failures() const;

private:
    struct Output {
        std::unique_ptr<Recorder> recorder; ///< Null once it is given up.
        AfterFailure afterFailure;
        bool isPipe;
        std::string failure; ///< The last, or empty.
    };

    void forEach(const std::function<void(Recorder&)>& action);
    bool attempt(Output& output, const std::function<void(Recorder&)>& action);

    std::vector<Output> outputs_;
    std::vector<std::string> warnings_;
    std::stop_source futility_;
    std::optional<std::int64_t> observedStep_;
    std::optional<std::int64_t> recordedStep_;
};

} // namespace volery
