#include "command.h"
#include "console.h"
#include "interruption.h"
#include "json.h"
#include "loading.h"
#include "progress_bar.h"
#include "volery/engine/version.h"
#include "volery/io/metrics_csv.h"
#include "volery/io/outputs.h"
#include "volery/io/trajectory_csv.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/spelling.h"

#include <fmt/core.h>

namespace volery {
namespace {

constexpr Range threadCount{0, 1024};

/// In the order of `Ending`.
constexpr std::array<std::string_view, 3> endingNames{"completed", "condition_met", "interrupted"};

std::optional<std::int64_t> wholeOption(const Arguments& arguments, const std::string& option,
                                        const Range& range)
{
    const auto text = arguments.value(option);
    if (!text)
        return std::nullopt;
    return readingOption(option, [&] { return form::Whole{range}.read(parseValue(*text)); });
}

RunPlan planOf(const Arguments& arguments, const Scenario& scenario, const Schemas& schemas)
{
    RunPlan plan{.steps = wholeOption(arguments, "steps", limits::wholeNumber),
                 .every
                 = wholeOption(arguments, "every", {1, limits::wholeNumber.max}).value_or(1)};
    if (const auto condition = arguments.value("stop-when"))
        plan.stopWhen = readingOption(
            "stop-when", [&] { return parseStopCondition(*condition, scenario, schemas); });
    return plan;
}

std::vector<std::string> metricsOf(const Arguments& arguments, const Scenario& scenario,
                                   const Schemas& schemas)
{
    if (!arguments.has("measure"))
        return defaultMetrics(scenario, schemas);
    std::vector<std::string> names;
    for (const std::string& list : arguments.values("measure")) {
        for (const std::string_view word : split(list, ',')) {
            std::string name = readingOption(
                "measure", [&] { return findMetric(trimmed(word), scenario, schemas).name; });
            if (std::ranges::find(names, name) == names.end())
                names.push_back(std::move(name));
        }
    }
    return names;
}

/// Null if the option is not given.
OutputFile* openOutput(Outputs& outputs, const Arguments& arguments, const std::string& option)
{
    const auto path = arguments.value(option);
    return path ? &readingOption(
               option, [&]() -> auto& { return outputs.open(*path); })
                : nullptr;
}

/// The ending chooses the format, so CSV must not hide behind that of another.
void checkTrajectoryFormat(const Arguments& arguments)
{
    const std::filesystem::path file = arguments.value("trajectory").value_or("");
    if (file.has_extension() && folded(file.extension().string()) != ".csv")
        throw InputError(fmt::format("--trajectory: cannot write {} files. Use .csv.",
                                     file.extension().string()));
}

QJsonObject summaryOf(Runner& runner, const Scenario& setUp, const Catalogue& catalogue,
                      Ending ending)
{
    const Sample& sample = runner.sample();
    QJsonObject metrics;
    for (std::size_t index = 0; index < sample.readings.size(); ++index) {
        const Reading& reading = sample.readings[index];
        metrics[json(runner.metricNames()[index])] = reading ? QJsonValue(*reading) : QJsonValue();
    }
    return {
        {"steps", qint64{sample.step}},
        {"seed", static_cast<qint64>(setUp.seed)},
        {"agent_steps", qint64{runner.agentSteps()}},
        {"step_seconds", runner.stepSeconds()},
        {"hash", json(hashOf(runner.state()))},
        {"metrics", metrics},
        {"ending", json(endingNames[static_cast<int>(ending)])},
        {"behaviour", json(runner.state().scenario->behaviour)},
        {"version", json(programVersion())},
        {"engine_revision", engineRevision},
        {"threads", runner.simulation().workers().threads()},
        {"instruction_set", json(nameOf(catalogue.instructionSet()))},
    };
}

Ending runShowingProgress(Runner& runner, const RunPlan& plan, std::span<Recorder* const> recorders,
                          const std::stop_token& stop, bool quiet)
{
    ProgressBar bar(!quiet);
    return runToEnd(runner, plan, recorders, stop, [&] {
        if (const auto warnings = runner.simulation().takeWarnings(); !warnings.empty()) {
            bar.wipe();
            printWarnings(warnings);
        }
        bar.update(runner.state().step, plan.lastStep(runner.state()));
    });
}

ExitStatus run(const Arguments& arguments)
{
    const auto threads
        = static_cast<int>(wholeOption(arguments, "threads", threadCount).value_or(0));
    std::vector<std::string> settings = arguments.values("set");
    if (const auto seed = wholeOption(arguments, "seed", limits::wholeNumber))
        settings.push_back(fmt::format("seed={}", *seed));
    checkTrajectoryFormat(arguments);

    const Catalogue& catalogue = loadCatalogue();
    const Schemas& schemas = catalogue.schemas();
    const LoadedScenario loaded = openScenario(*arguments.operand, settings, schemas);
    const RunPlan plan = planOf(arguments, loaded.scenario, schemas);
    const std::vector<std::string> metrics = metricsOf(arguments, loaded.scenario, schemas);

    std::vector<std::filesystem::path> inputs = picturesOf(loaded.scenario, schemas);
    inputs.emplace_back(loaded.source.file);
    Outputs outputs(std::move(inputs));
    OutputFile* metricsFile = openOutput(outputs, arguments, "metrics");
    OutputFile* trajectoryFile = openOutput(outputs, arguments, "trajectory");

    const Interruption interruption;
    return locatingErrors(loaded.source, [&] {
        Runner runner(loaded.scenario, catalogue, metrics, threads);
        std::optional<MetricsCsv> metricsCsv;
        std::optional<TrajectoryCsv> trajectoryCsv;
        std::vector<Recorder*> recorders;
        if (metricsFile)
            recorders.push_back(&metricsCsv.emplace(*metricsFile, runner, schemas));
        if (trajectoryFile)
            recorders.push_back(&trajectoryCsv.emplace(*trajectoryFile, runner, schemas));

        const Ending ending = runShowingProgress(runner, plan, recorders, interruption.token(),
                                                 arguments.has("quiet"));
        outputs.commit();
        printResult(jsonLine(summaryOf(runner, loaded.scenario, catalogue, ending)));
        return ending == Ending::Interrupted ? ExitStatus::Interrupted : ExitStatus::Done;
    });
}

} // namespace

Command runCommand()
{
    return {
        "run",
        "SCENARIO",
        "Run a scenario, and print a summary as JSON",
        {
            {"steps", "N", "Stop at step N (default: the scenario's steps)"},
            {"stop-when", "CONDITION",
             "Stop sooner, once a condition such as \"population == 0\" holds"},
            {"seed", "S", "Use this seed in place of the scenario's"},
            {"threads", "T", "Use T threads (default: one per core); the result is the same"},
            {"set", "PATH=VALUE", "Change a value, such as world.edges=reflect; repeatable", true},
            {"every", "K", "Sample at step 0, each K-th step and the last (default: 1)"},
            {"measure", "A,B", "Compute only these metrics", true},
            {"metrics", "FILE", "Write the metrics of each sample as CSV"},
            {"trajectory", "FILE", "Write every agent at each sample as CSV"},
            {"quiet", "", "Show no progress bar"},
        },
        run,
    };
}

} // namespace volery
