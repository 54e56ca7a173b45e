#include "volery/sweep/trial.h"

#include "volery/engine/version.h"
#include "volery/io/metrics_csv.h"
#include "volery/metrics/metric.h"
#include "volery/run/run_to_end.h"
#include "volery/scenario/error.h"
#include "volery/sweep/tally.h"

#include <fmt/core.h>

#include <ctime>
#include <utility>

namespace volery {
namespace {

/// The mean of each metric over the samples from one step on. Earlier ones are not measured.
class TimeAverage : public Recorder {
public:
    TimeAverage(const std::vector<std::string>& metrics, std::int64_t from)
        : from_(from)
    {
        for (const std::string& metric : metrics)
            averages_.push_back({Tally(metric), MetricName(metric).metric == flowName});
    }

    void record(Runner& runner) override
    {
        const double time = runner.state().time;
        const double span = time - std::exchange(lastTime_, time);
        if (runner.state().step < from_)
            return;
        for (std::size_t index = 0; index < averages_.size(); ++index)
            averages_[index].add(runner.sample().readings[index], span);
    }

    std::vector<Reading> means() const
    {
        std::vector<Reading> means(averages_.size());
        std::ranges::transform(averages_, means.begin(), &Average::mean);
        return means;
    }

private:
    /// A flow counts by the time that it spans, since the last sample's may be a single step.
    struct Average {
        Tally tally;
        bool isFlow = false;
        double exits = 0;
        double time = 0;

        void add(const Reading& reading, double span)
        {
            tally.add(reading);
            exits += reading.value_or(0) * span;
            time += reading ? span : 0;
        }

        Reading mean() const { return isFlow && time > 0 ? exits / time : tally.mean(); }
    };

    std::vector<Average> averages_;
    std::int64_t from_;
    double lastTime_ = 0;
};

struct SeriesError : RunError {
    using RunError::RunError;
};

/// Tells a failure to write from a failure of the run.
class SeriesCsv : public MetricsCsv {
public:
    using MetricsCsv::MetricsCsv;

    void record(Runner& runner) override
    {
        runner.sample();
        try {
            MetricsCsv::record(runner);
        } catch (const RunError& error) {
            throw SeriesError(error.what());
        }
    }
};

/// False if it was stopped. `trial` keeps the step that an exception came at.
bool carryOut(const Bench& bench, Trial& trial, OutputFile* series, const std::stop_token& stop,
              const std::function<void(std::int64_t)>& onStep)
{
    const Experiment& experiment = bench.experiment;
    const Sweep& sweep = experiment.sweep();
    RunResult& result = trial.result;
    Runner runner(experiment.scenarioOf(result.run), bench.catalogue, {}, bench.threadsPerRun);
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
        if (onStep)
            onStep(result.steps);
    });
    if (ending == Ending::Interrupted)
        return false;

    if (ending == Ending::ConditionMet)
        result.stopTime = runner.state().time;
    else if (plan.stopWhen)
        result.status = RunResult::Status::Timeout;
    result.readings = average ? average->means() : runner.sample().readings;
    result.hash = hashOf(runner.state());
    trial.agentSteps = runner.agentSteps();
    trial.stepSeconds = runner.stepSeconds();
    trial.warnings = runner.simulation().takeWarnings();
    if (result.steps < sweep.averageFrom.value_or(0))
        trial.warnings.push_back(fmt::format(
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

std::optional<Trial> Bench::perform(std::int64_t run, const std::stop_token& stop,
                                    const std::function<void(std::int64_t)>& onStep) const
{
    Trial trial{.result = {.run = run}};
    std::optional<OutputFile> series;
    if (!seriesFolder.empty())
        series.emplace(seriesFolder / fmt::format("{}.csv", run));
    try {
        if (!carryOut(*this, trial, series ? &*series : nullptr, stop, onStep))
            return std::nullopt;
    } catch (const SeriesError&) {
        throw;
    } catch (const std::exception& error) {
        trial.result = {.run = run,
                        .status = RunResult::Status::Failed,
                        .error = onOneLine(reasonOf(error)),
                        .steps = trial.result.steps,
                        .readings = std::vector<Reading>(experiment.metrics().size())};
    }
    // Readers of CSV refuse an empty file.
    if (series && (trial.result.status != RunResult::Status::Failed || trial.result.steps > 0))
        series->commit();
    return trial;
}

double estimateRunSeconds(const Experiment& experiment, const Catalogue& catalogue,
                          const std::stop_token& stop)
{
    constexpr double secondsEach = 0.15;
    const std::int64_t samples = std::min<std::int64_t>(experiment.combinations(), 6);
    const Bench bench{experiment, catalogue};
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
            = bench.perform(combination * experiment.sweep().replicates, enough.get_token(), watch)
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
