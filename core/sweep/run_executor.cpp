#include "volery/sweep/run_executor.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/engine/version.h"
#include "volery/io/metrics_csv.h"
#include "volery/run/run_to_end.h"
#include "volery/sweep/running_statistics.h"

#include <fmt/core.h>

#include <cmath>
#include <ctime>
#include <utility>

namespace volery {
namespace {

struct SeriesError : RunError {
    using RunError::RunError;
};

/// Tells a failure to write from a failure of the run.
class SeriesCsv : public MetricsCsv {
public:
    using MetricsCsv::MetricsCsv;

    void record(FrameSource& source) override
    {
        source.sample();
        try {
            MetricsCsv::record(source);
        } catch (const RunError& error) {
            throw SeriesError(error.what());
        }
    }
};

/// The mean of each metric over the samples from one step on. Earlier ones are not measured. An
/// exit's flow is not averaged over samples: it is the number of agents that left after that step,
/// divided by the time since.
class TimeAverage : public Recorder {
public:
    TimeAverage(const std::vector<std::string>& metrics, std::int64_t from)
        : metrics_(metrics)
        , from_(from)
        , statistics_(metrics.begin(), metrics.end())
        , flows_(flowsAmong(metrics))
        , exited_(flows_.names().size())
    {
    }

    // Step by step, since an event may take an exit away, and its total with it.
    void observe(const State& state) override
    {
        if (state.step < from_ || exited_.empty())
            return;
        startTime_ = startTime_.value_or(state.time);
        const double span = state.time - std::exchange(lastTime_, state.time);
        const std::vector<Reading> flows = flows_.measure(state, Workers(1));
        for (std::size_t index = 0; index < flows.size(); ++index) {
            if (flows[index])
                exited_[index] = exited_[index].value_or(0) + std::round(*flows[index] * span);
        }
    }

    void record(FrameSource& source) override
    {
        if (source.state().step < from_)
            return;
        for (std::size_t index = 0; index < statistics_.size(); ++index)
            statistics_[index].add(source.sample().readings[index], source.state().scenario->world);
    }

    std::vector<Reading> means() const
    {
        std::vector<Reading> means(metrics_.size());
        for (std::size_t index = 0, flow = 0; index < means.size(); ++index) {
            if (!isFlow(metrics_[index]))
                means[index] = statistics_[index].mean();
            else if (const std::optional<double> exited = exited_[flow++])
                means[index] = *exited / (lastTime_ - startTime_.value_or(0));
        }
        return means;
    }

private:
    std::vector<std::string> metrics_;
    std::int64_t from_;
    std::vector<RunningStatistics> statistics_;

    Meter flows_;
    std::vector<std::optional<double>> exited_; ///< By flow. Nothing until its exit has been seen.
    std::optional<double> startTime_;
    double lastTime_ = 0;
};

/// False if it was stopped. `runReport` keeps the step that an exception came at.
bool carryOut(const RunExecutor& executor, RunReport& runReport, OutputFile* series,
              const std::stop_token& stop, const std::function<void(std::int64_t)>& onStep)
{
    const Experiment& experiment = executor.experiment;
    const Sweep& sweep = experiment.sweep();
    RunResult& result = runReport.result;
    Runner runner(experiment.scenarioOf(result.run), executor.catalogue, {},
                  executor.threadsPerRun);
    runner.measure(sweep.measure);

    std::vector<Recorder*> recorders;
    std::optional<TimeAverage> average;
    if (sweep.averageFrom)
        recorders.push_back(&average.emplace(sweep.measure, *sweep.averageFrom));
    std::optional<SeriesCsv> table;
    if (series)
        recorders.push_back(&table.emplace(*series, runner.setUp(), runner.state(),
                                           experiment.schemas(), sweep.measure));

    const RunPlan plan{sweep.steps, sweep.every, experiment.stopCondition()};
    const Ending ending = runToEnd(runner, plan, recorders, stop, [&] {
        result.steps = runner.state().step;
        // At each step, so that a run which fails later keeps them.
        std::ranges::move(runner.takeWarnings(), std::back_inserter(runReport.warnings));
        if (onStep)
            onStep(result.steps);
    });
    if (ending == Ending::Interrupted)
        return false;

    if (ending == Ending::ConditionMet)
        result.stopTime = runner.state().time;
    else if (plan.stopWhen)
        result.status = RunResult::Status::Timeout;
    result.readings = average ? average->means() : summaryReadings(runner);
    result.hash = hashOf(runner.state());
    runReport.agentSteps = runner.agentSteps();
    runReport.stepSeconds = runner.stepSeconds();
    if (result.steps < sweep.averageFrom.value_or(0))
        runReport.warnings.push_back(fmt::format(
            "it stopped before average_from ({}), so it has no averages. Others may too.",
            *sweep.averageFrom));
    return true;
}

double threadSeconds()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return double(now.tv_sec) + double(now.tv_nsec) * 1e-9;
}

} // namespace

std::optional<RunReport> RunExecutor::perform(std::int64_t run, const std::stop_token& stop,
                                              const std::function<void(std::int64_t)>& onStep) const
{
    RunReport runReport{.result = {.run = run}};
    std::optional<OutputFile> series;
    if (!seriesFolder.empty())
        series.emplace(seriesFolder / fmt::format("{}.csv", run));
    try {
        const ProgressObserver observer(stop);
        if (!carryOut(*this, runReport, series ? &*series : nullptr, stop, onStep))
            return std::nullopt;
    } catch (const WorkInterrupted&) {
        return std::nullopt;
    } catch (const SeriesError&) {
        throw;
    } catch (const std::exception& error) {
        runReport.result = {.run = run,
                            .status = RunResult::Status::Failed,
                            .error = onOneLine(reasonOf(error)),
                            .steps = runReport.result.steps,
                            .readings = std::vector<Reading>(experiment.metrics().size())};
    }
    // Readers of CSV refuse an empty file.
    if (series
        && (runReport.result.status != RunResult::Status::Failed || runReport.result.steps > 0))
        series->commit();
    return runReport;
}

double estimateRunSeconds(const Experiment& experiment, const Catalogue& catalogue,
                          const std::stop_token& stop)
{
    constexpr double secondsEach = 0.15;
    const std::int64_t samples = std::min<std::int64_t>(experiment.combinations(), 6);
    const RunExecutor executor{experiment, catalogue};
    double total = 0;
    for (std::int64_t sample = 0; sample < samples; ++sample) {
        // Along the diagonal, so that each variable is met low, high and in between.
        std::int64_t combination = 0;
        for (std::size_t axis = 0; axis < experiment.sweep().axes.size(); ++axis)
            combination += (2 * sample + 1) * experiment.levels(axis) / (2 * samples)
                         * experiment.stride(axis);

        std::stop_source enough;
        const std::stop_callback relay(stop, [&] { enough.request_stop(); });
        const double start = threadSeconds();
        double firstStep = start;
        double secondsPerStep = 0;
        const auto watch = [&](std::int64_t step) {
            if (step == 0)
                firstStep = threadSeconds();
            else if (const double spent = threadSeconds() - firstStep;
                     spent > secondsEach && enough.request_stop())
                secondsPerStep = spent / double(step);
        };
        const bool isWhole
            = executor
                  .perform(combination * experiment.sweep().replicates, enough.get_token(), watch)
                  .has_value();
        total += isWhole ? threadSeconds() - start
                         : firstStep - start + secondsPerStep * double(*experiment.sweep().steps);
    }
    return stop.stop_requested() ? 0 : total / double(samples);
}

Scenario replayOf(const Experiment& experiment, const RunResult& result)
{
    Scenario scenario = experiment.scenarioOf(result.run);
    if (result.status == RunResult::Status::Failed)
        return scenario;
    const Sweep::Origin origin = experiment.sweep().recorded.value_or(
        Sweep::Origin{std::string(programVersion()), engineRevision});
    scenario.steps = result.steps;
    scenario.recorded = {.version = origin.version,
                         .engineRevision = origin.engineRevision,
                         .step = result.steps,
                         .hash = result.hash,
                         .plugins = origin.plugins};
    return scenario;
}

} // namespace volery
