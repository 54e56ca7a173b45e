#include "run_outputs.h"

#include "volery/base/error.h"
#include "volery/run/frame_source.h"

#include <algorithm>
#include <utility>

namespace volery {

void RunOutputs::add(const std::filesystem::path& file, std::unique_ptr<Recorder> recorder,
                     AfterFailure afterFailure)
{
    std::error_code missing;
    const auto kind = status(file, missing);
    outputs_.push_back({std::move(recorder), afterFailure, is_fifo(kind) || is_socket(kind), {}});
}

bool RunOutputs::attempt(Output& output, const std::function<void(Recorder&)>& action)
{
    if (!output.recorder)
        return false;
    try {
        action(*output.recorder);
        return true;
    } catch (const std::exception& error) {
        const bool isOver = output.afterFailure == AfterFailure::GiveUp;
        if (const std::string reason = reasonOf(error);
            std::exchange(output.failure, reason) != reason)
            warnings_.push_back(reason
                                + (isOver ? " The run goes on without it."
                                          : " The run goes on, and will try again."));
        // At once, since what it has written may be what fills the disk.
        if (isOver)
            output.recorder.reset();
    }
    if (output.isPipe
        || std::ranges::none_of(outputs_, [](const Output& one) { return bool(one.recorder); }))
        futility_.request_stop();
    return false;
}

void RunOutputs::forEach(const std::function<void(Recorder&)>& action)
{
    for (Output& output : outputs_)
        attempt(output, action);
}

void RunOutputs::observe(const State& state)
{
    observedStep_ = state.step;
    forEach([&](Recorder& recorder) { recorder.observe(state); });
}

void RunOutputs::record(FrameSource& source)
{
    recordedStep_ = source.state().step;
    forEach([&](Recorder& recorder) { recorder.record(source); });
}

void RunOutputs::catchUp(FrameSource& source)
{
    if (observedStep_ != source.state().step)
        observe(source.state());
    if (recordedStep_ != source.state().step) {
        source.markSample();
        record(source);
    }
}

void RunOutputs::finish(Completion completion)
{
    const auto close = [&](Recorder& recorder) { recorder.finish(completion); };
    for (Output& output : outputs_) {
        if (attempt(output, close) && !output.failure.empty())
            output.failure += " It was written at the end, though.";
    }
}

std::vector<std::string> RunOutputs::takeWarnings()
{
    if (futility_.stop_requested())
        warnings_.clear();
    return std::exchange(warnings_, {});
}

std::vector<std::string> RunOutputs::failures() const
{
    std::vector<std::string> reasons;
    for (const Output& output : outputs_) {
        if (!output.failure.empty())
            reasons.push_back(output.failure);
    }
    return reasons;
}

} // namespace volery
