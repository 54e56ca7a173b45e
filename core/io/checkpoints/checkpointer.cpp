#include "volery/io/checkpoints/checkpointer.h"

#include "volery/run/frame_source.h"

#include <utility>

namespace volery {

Checkpointer::Checkpointer(std::filesystem::path file, std::optional<std::int64_t> every,
                           const FrameSource& source, const Schemas& schemas,
                           std::optional<SampleTotals> lastSample, std::optional<Sampling> sampling)
    : file_(std::move(file))
    , every_(every)
    , source_(source)
    , schemas_(schemas)
    , firstStep_(source.state().step)
    , sampling_(std::move(sampling))
    , pictures_(gatherPictures(source.setUp(), source.state(), schemas))
    , lastSample_(std::move(lastSample))
{
}

void Checkpointer::observe(const State& state)
{
    if (presentSample_)
        lastSample_ = std::exchange(presentSample_, std::nullopt);
    if (every_ && state.step > firstStep_ && state.step % *every_ == 0)
        save(false);
}

void Checkpointer::record(FrameSource& source)
{
    presentSample_ = SampleTotals{source.state().time, source.state().zones};
}

void Checkpointer::finish(Completion completion)
{
    if (completion != Completion::MidStep)
        save(completion == Completion::Finished);
}

void Checkpointer::save(bool isFinished)
{
    saveCheckpoint(source_.setUp(), source_.state(), file_, schemas_, lastSample_,
                   {sampling_, isFinished, &pictures_});
}

} // namespace volery
