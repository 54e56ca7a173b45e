#include "volery/run/run_to_end.h"

#include "volery/base/progress.h"
#include "volery/metrics/metric.h"
#include "volery/run/provenance.h"

#include <utility>

namespace volery {
namespace {

/// False if `stop` came before any agent had moved. An event that it cut short is still due.
bool advanceUnlessStopped(FrameSource& source, const std::stop_token& stop)
{
    if (stop.stop_requested())
        return false;
    try {
        const ProgressObserver observer(stop);
        // Events cannot be taken back, so once they have happened a quick step is seen through.
        return source.advance(source.state().dueEvent() != nullptr ? std::stop_token() : stop);
    } catch (const WorkInterrupted&) {
        return false;
    }
}

} // namespace

Ending runToEnd(FrameSource& source, const RunPlan& plan, std::span<Recorder* const> recorders,
                const std::stop_token& stop, const std::function<void()>& onStep)
{
    std::optional<std::int64_t> recorded;
    const auto record = [&] {
        const std::int64_t step = source.state().step;
        if (step < plan.from.value_or(0) || std::exchange(recorded, step) == step)
            return;
        source.markSample();
        for (Recorder* recorder : recorders)
            recorder->record(source);
    };
    const auto end = [&](Ending ending) {
        record();
        return ending;
    };

    // A meter of its own, so that the condition costs one metric. A flow spans the time between
    // samples, so it exists only at them.
    const bool onlyAtSamples = plan.stopWhen && isFlow(plan.stopWhen->metric);
    std::optional<Meter> watch;
    if (plan.stopWhen)
        watch.emplace(std::vector{plan.stopWhen->metric});

    if (plan.lastSample) {
        source.markSample(*plan.lastSample);
        if (watch)
            watch->mark(*plan.lastSample);
    }
    // A step is sampled before its events, so the time for that has passed.
    if (const State& first = source.state();
        plan.isResumed && isAmidEvents(first) && first.step < plan.lastStep(first)) {
        recorded = first.step;
        if (first.step % plan.every == 0)
            source.markSample();
    }

    while (true) {
        const State& state = source.state();
        if (onStep)
            onStep();
        for (Recorder* recorder : recorders)
            recorder->observe(state);
        const bool isLast = state.step >= plan.lastStep(state) || source.isAtEnd();
        const bool isSample = (!recorded && !plan.isResumed)
                           || (state.step - plan.from.value_or(0)) % plan.every == 0 || isLast;
        if (isSample)
            record();
        if (watch && (isSample || !onlyAtSamples)
            && plan.stopWhen->isMetBy(watch->measure(state, source.workers())[0]))
            return end(Ending::ConditionMet);
        if (isLast)
            return end(Ending::Completed);
        if (!advanceUnlessStopped(source, stop))
            return end(Ending::Interrupted);
    }
}

std::vector<Reading> summaryReadings(FrameSource& source)
{
    std::vector<Reading> readings = source.sample().readings;
    Meter meter(flowsAmong(source.metricNames()));
    meter.mark({});
    const std::vector<Reading> whole = meter.measure(source.state(), source.workers());
    for (std::size_t index = 0, flow = 0; index < readings.size(); ++index) {
        if (isFlow(source.metricNames()[index]))
            readings[index] = whole[flow++];
    }
    return readings;
}

} // namespace volery
