#include "console.h"
#include "data_output.h"
#include "filming.h"
#include "json.h"
#include "loading.h"
#include "progress_bar.h"
#include "run_outputs.h"
#include "run_start.h"
#include "subcommand.h"
#include "volery/base/signals.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/engine/version.h"
#include "volery/io/checkpoints/checkpointer.h"
#include "volery/io/outputs.h"
#include "volery/metrics/metric_finder.h"
#include "volery/run/provenance.h"
#include "volery/run/run_to_end.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/ranges.h"

#include <fmt/format.h>

namespace volery {
namespace {

Outputs outputsOf(const Arguments& arguments, const RunStart& start, const Schemas& schemas)
{
    Outputs outputs(picturesOf(start.run, schemas));
    if (!start.state)
        outputs.addInput(start.source.file);
    // A checkpoint may replace the one that its run went on from, so that is an input only after.
    if (const auto file = arguments.value("checkpoint")) {
        const bool isOwn = start.state && isSameFile(*file, start.source.file);
        readingOption("checkpoint", [&] {
            outputs.reserve(*file, isOwn ? FileKind::Overwriting : FileKind::Checkpoint);
        });
    }
    if (start.state)
        outputs.addInput(start.source.file);
    return outputs;
}

Ending runShowingProgress(FrameSource& frames, const RunStart& start, RunOutputs& written,
                          const std::stop_token& interruption, bool quiet)
{
    std::stop_source stop;
    const auto requestStop = [&] { stop.request_stop(); };
    const std::stop_callback whenInterrupted(interruption, requestStop);
    const std::stop_callback whenFutile(written.futility(), requestStop);
    ProgressBar bar(!quiet, frames.state().step);
    return runToEnd(frames, start.plan, std::array<Recorder*, 1>{&written}, stop.get_token(), [&] {
        Interruption::poll();
        std::vector<std::string> warnings = frames.takeWarnings();
        std::ranges::move(written.takeWarnings(), std::back_inserter(warnings));
        if (const auto mismatch = replayMismatch(start.run, frames.state()))
            warnings.push_back(start.source.file + ": " + *mismatch);
        printWarnings(warnings);
        bar.update(frames.state().step, start.plan.lastStep(frames.state()));
    });
}

/// Whether `error`, which has ended a run, left `state` between two steps or within one.
/// `observedStep` is the last step that the run is known to have reached whole.
Completion completionAfter(const std::exception& error, const State& state,
                           std::optional<std::int64_t> observedStep)
{
    // Events and ramps are applied whole or not at all.
    const auto* refusal = dynamic_cast<const InputError*>(&error);
    if (refusal && (refusal->path().starts_with("event.") || refusal->path().starts_with("ramp.")))
        return Completion::Unfinished;
    // Until the step is counted, agents that perceive others are only moved in a copy.
    const bool isUntouched = state.step == observedStep
                          && !state.compiled->behaviour->declaration().ignoresOthers
                          && !dynamic_cast<const std::bad_alloc*>(&error);
    return isUntouched ? Completion::Unfinished : Completion::MidStep;
}

/// In the order of `Ending`.
constexpr std::array<std::string_view, 4> endingNames{"completed", "condition_met", "interrupted",
                                                      "failed"};

/// The line of JSON that a run ends with.
/// `wasFutile`: failed outputs asked the run to stop.
/// `lastWholeStep` is given for a run that failed within a step, and so has no state to measure.
std::string summaryOf(FrameSource& source, const Catalogue& catalogue, Ending ending,
                      bool wasFutile, std::optional<std::int64_t> lastWholeStep)
{
    const std::vector<Reading> readings = lastWholeStep
                                            ? std::vector<Reading>(source.metricNames().size())
                                            : summaryReadings(source);
    QJsonObject metrics;
    for (std::size_t index = 0; index < readings.size(); ++index) {
        const Reading& reading = readings[index];
        metrics[json(source.metricNames()[index])] = reading ? QJsonValue(*reading) : QJsonValue();
    }
    return jsonLine({
        {"steps", qint64{lastWholeStep.value_or(source.state().step)}},
        {"seed", static_cast<qint64>(source.state().scenario->seed)},
        {"agent_steps", qint64{source.agentSteps()}},
        {"step_seconds", source.stepSeconds()},
        {"hash", lastWholeStep ? QJsonValue() : QJsonValue(json(hashOf(source.state())))},
        {"metrics", metrics},
        {"ending",
         json(wasFutile && ending == Ending::Interrupted ? std::string_view("output_failed")
                                                         : endingNames[static_cast<int>(ending)])},
        {"behaviour", json(source.state().scenario->behaviour)},
        {"version", json(programVersion())},
        {"engine_revision", engineRevision},
        {"threads", source.workers().threadsStarted()},
        {"instruction_set", json(nameOf(catalogue.instructionSet()))},
    });
}

/// Throws RunError with every failure, that of the summary included.
void report(const std::string& summary, std::vector<std::string> failures)
{
    try {
        printResult(summary);
    } catch (const RunError& error) {
        failures.emplace_back(error.what());
    }
    if (!failures.empty())
        throw RunError(fmt::format("{}", fmt::join(failures, "\nerror: ")));
}

/// Runs to the end, and closes the outputs and prints the summary however that comes.
ExitStatus runAndReport(FrameSource& frames, const RunStart& start, RunOutputs& written,
                        const Catalogue& catalogue, const std::stop_token& interruption, bool quiet)
{
    Ending ending = Ending::Failed;
    Completion completion = Completion::Unfinished;
    std::vector<std::string> failures;
    try {
        ending = runShowingProgress(frames, start, written, interruption, quiet);
        if (ending != Ending::Interrupted && !start.staysUnfinished)
            completion = Completion::Finished;
    } catch (const std::exception& error) {
        const auto* refusal = dynamic_cast<const InputError*>(&error);
        failures.push_back(refusal ? start.source.locate(*refusal).what() : reasonOf(error));
        completion = completionAfter(error, frames.state(), written.observedStep());
        printWarnings(frames.takeWarnings());
        if (completion != Completion::MidStep)
            written.catchUp(frames);
    }
    const bool wasFutile = written.futility().stop_requested();
    written.finish(completion);
    std::ranges::move(written.failures(), std::back_inserter(failures));
    const auto lastWholeStep = completion == Completion::MidStep
                                 ? std::optional(written.observedStep().value_or(0))
                                 : std::nullopt;
    report(summaryOf(frames, catalogue, ending, wasFutile, lastWholeStep), std::move(failures));
    return ending == Ending::Interrupted ? ExitStatus::Interrupted : ExitStatus::Done;
}

ExitStatus run(const Arguments& arguments)
{
    const int threads = arguments.threads();
    const auto checkpointEvery = arguments.whole("checkpoint-every", {1, limits::wholeNumber.max});
    if (checkpointEvery && !arguments.has("checkpoint"))
        throw InputError("--checkpoint-every needs --checkpoint FILE.");

    const Catalogue& catalogue = loadCatalogue();
    const Schemas& schemas = catalogue.schemas();
    RunStart start = startOf(arguments, catalogue);
    Sampling sampling{.every = start.plan.every, .metrics = start.measured};
    if (arguments.has("measure"))
        sampling.metrics = readingOption(
            "measure", [&] { return metricsIn(arguments.values("measure"), start.run, schemas); });
    const std::vector<std::string> metrics
        = sampling.metrics.empty() ? defaultMetrics(start.run, schemas) : sampling.metrics;

    return start.source.locatingErrors([&] {
        Filming filming(arguments, start, catalogue);
        const auto frames = start.state
                              ? openFrameSource(Checkpoint{start.run, std::move(*start.state)},
                                                catalogue, metrics, threads)
                              : openFrameSource(start.run, catalogue, metrics, threads);

        // Until here a signal may end the program at once, since nothing is written yet.
        const Interruption interruption;
        Outputs outputs = outputsOf(arguments, start, schemas);
        RunOutputs written;
        addDataOutputs(written, arguments, start, outputs, *frames, schemas, checkpointEvery);
        if (const auto file = arguments.value("checkpoint"))
            written.add(*file,
                        std::make_unique<Checkpointer>(*file, checkpointEvery, *frames, schemas,
                                                       start.plan.lastSample, sampling),
                        RunOutputs::AfterFailure::TryAgain);
        filming.addTo(written, outputs);
        printWarnings(outputs.makeWay(start.plan.isResumed));
        return runAndReport(*frames, start, written, catalogue, interruption.token(),
                            arguments.has("quiet"));
    });
}

} // namespace

Subcommand runCommand()
{
    return {
        "run",
        "[SCENARIO]",
        "Run a scenario or resume a checkpoint, and print a summary as JSON",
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
            {"trajectory", "FILE", "Write every agent at each sample, as .csv, .h5 (H5MD) or .xyz"},
            {"video", "FILE", "Film each sample, as .mp4, .webm, .gif, or PNG frames in DIR/"},
            {"image", "FILE", "Draw the last step as PNG"},
            {"size", "WxH", "Size of the video and image (default: the scenario's, 1920x1080)"},
            {"fps", "F", "Frames a second of the video (default: the scenario's, 60)"},
            {"checkpoint", "FILE", "Save the whole state at the end, and on Ctrl+C"},
            {"checkpoint-every", "K", "Save it at each K-th step as well"},
            {"resume", "FILE", "Go on from a checkpoint, in place of SCENARIO"},
            {"quiet", "", "Show no progress bar"},
        },
        run,
    };
}

} // namespace volery
