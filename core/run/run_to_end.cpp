#include "volery/run/run_to_end.h"

#include "volery/base/progress.h"
#include "volery/metrics/metric.h"
#include "volery/run/provenance.h"

#include <utility>

namespace volery {
namespace {

/// False if `stop` came before any agent had moved. An event that it cut short is still due.
bool advanceUnlessStopped(Runner& runner, const std::stop_token& stop)
{
    if (stop.stop_requested())
        return false;
    try {
        const ProgressObserver observer(stop);
        // Events cannot be taken back, so once they have happened a quick step is seen through.
        return runner.advance(runner.state().dueEvent() != nullptr ? std::stop_token() : stop);
    } catch (const WorkInterrupted&) {
        return false;
    }
}

} // namespace

Ending runToEnd(Runner& runner, const RunPlan& plan, std::span<Recorder* const> recorders,
                const std::stop_token& stop, const std::function<void()>& onStep)
{
    std::optional<std::int64_t> recorded;
    const auto record = [&] {
        const std::int64_t step = runner.state().step;
        if (step < plan.from.value_or(0) || std::exchange(recorded, step) == step)
            return;
        runner.markSample();
        for (Recorder* recorder : recorders)
            recorder->record(runner);
    };
    const auto end = [&](Ending ending) {
        record();
        return ending;
    };

    // A meter of its own, so that the condition costs one metric. A flow spans the time between
    // samples, so it exists only at them.
    const bool onlyAtSamples
        = plan.stopWhen && MetricName(plan.stopWhen->metric).metric == flowName;
    std::optional<Meter> watch;
    if (plan.stopWhen)
        watch.emplace(std::vector{plan.stopWhen->metric});

    if (plan.lastSample) {
        const State earlier{.time = plan.lastSample->time, .zones = plan.lastSample->zones};
        runner.markSample(earlier);
        if (watch)
            watch->mark(earlier);
    }
    // A step is sampled before its events, so the time for that has passed.
    if (const State& first = runner.state();
        plan.isResumed && isAmidEvents(first) && first.step < plan.lastStep(first)) {
        recorded = first.step;
        if (first.step % plan.every == 0)
            runner.markSample();
    }

    while (true) {
        const State& state = runner.state();
        if (onStep)
            onStep();
        for (Recorder* recorder : recorders)
            recorder->observe(state);
        const bool isSample = (!recorded && !plan.isResumed)
                           || (state.step - plan.from.value_or(0)) % plan.every == 0
                           || state.step >= plan.lastStep(state);
        if (isSample)
            record();
        if (watch && (isSample || !onlyAtSamples)
            && plan.stopWhen->isMetBy(watch->measure(state, runner.simulation().workers())[0]))
            return end(Ending::ConditionMet);
        if (state.step >= plan.lastStep(state))
            return end(Ending::Completed);
        if (!advanceUnlessStopped(runner, stop))
            return end(Ending::Interrupted);
    }
}

} // namespace volery
