#include "volery/io/checkpointer.h"

#include "volery/io/checkpoint_file.h"
#include "volery/run/runner.h"

#include <utility>

namespace volery {

Checkpointer::Checkpointer(std::filesystem::path file, std::optional<std::int64_t> every,
                           const Runner& runner, const Schemas& schemas,
                           std::optional<SampleTotals> lastSample)
    : file_(std::move(file))
    , every_(every)
    , runner_(runner)
    , schemas_(schemas)
    , firstStep_(runner.state().step)
    , lastSample_(std::move(lastSample))
{
}

void Checkpointer::observe(const State& state)
{
    if (presentSample_)
        lastSample_ = std::exchange(presentSample_, std::nullopt);
    if (every_ && state.step > firstStep_ && state.step % *every_ == 0)
        save();
}

void Checkpointer::record(Runner& runner)
{
    presentSample_ = SampleTotals{runner.state().time, runner.state().zones};
}

void Checkpointer::finish()
{
    if (savedStep_ != runner_.state().step)
        save();
}

void Checkpointer::save()
{
    saveCheckpoint(runner_.setUp(), runner_.state(), file_, schemas_, lastSample_);
    savedStep_ = runner_.state().step;
}

} // namespace volery
