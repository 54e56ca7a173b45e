#include "command.h"
#include "console.h"
#include "filming.h"
#include "interruption.h"
#include "loading.h"
#include "progress_bar.h"
#include "run_options.h"
#include "run_start.h"
#include "run_summary.h"
#include "volery/io/checkpointer.h"
#include "volery/io/data_files.h"
#include "volery/run/provenance.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/ranges.h"

namespace volery {
namespace {

constexpr Range threadCount{0, 1024};

Outputs outputsOf(const Arguments& arguments, const RunStart& start, const Schemas& schemas)
{
    Outputs outputs(picturesOf(start.run, schemas));
    if (!start.state)
        outputs.addInput(start.source.file);
    if (const auto file = arguments.value("checkpoint"))
        readingOption("checkpoint", [&] { outputs.reserve(*file); });
    else if (arguments.has("checkpoint-every"))
        throw InputError("--checkpoint-every needs --checkpoint FILE.");
    // Only now, since a checkpoint may replace the one that its run went on from.
    if (start.state)
        outputs.addInput(start.source.file);
    return outputs;
}

Ending runShowingProgress(Runner& runner, const RunStart& start,
                          std::span<Recorder* const> recorders, Filming& filming,
                          const std::stop_token& stop, bool quiet)
{
    ProgressBar bar(!quiet, runner.state().step);
    return runToEnd(runner, start.plan, recorders, stop, [&] {
        std::vector<std::string> warnings = runner.simulation().takeWarnings();
        if (const auto failure = filming.takeNewFailure())
            warnings.push_back(*failure + " The run goes on without it.");
        if (const auto mismatch = replayMismatch(start.run, runner.state()))
            warnings.push_back(start.source.file + ": " + *mismatch);
        if (!warnings.empty()) {
            bar.wipe();
            printWarnings(warnings);
        }
        bar.update(runner.state().step, start.plan.lastStep(runner.state()));
    });
}

ExitStatus run(const Arguments& arguments)
{
    const auto threads
        = static_cast<int>(wholeOption(arguments, "threads", threadCount).value_or(0));
    const auto checkpointEvery
        = wholeOption(arguments, "checkpoint-every", {1, limits::wholeNumber.max});

    const Catalogue& catalogue = loadCatalogue();
    const Schemas& schemas = catalogue.schemas();
    RunStart start = startOf(arguments, catalogue);
    const std::vector<std::string> metrics = metricsOf(arguments, start.run, schemas);

    Outputs outputs = outputsOf(arguments, start, schemas);
    DataFiles data(outputs, schemas);
    if (const auto file = arguments.value("metrics"))
        readingOption("metrics",
                      [&] { data.addMetrics(*file, metrics, DataFiles::MeasuredBy::Runner); });
    if (const auto file = arguments.value("trajectory"))
        readingOption("trajectory", [&] { data.addTrajectory(*file); });

    const Interruption interruption;
    return locatingErrors(start.source, [&] {
        Filming filming(arguments, start, catalogue, outputs);
        Runner runner = start.makeRunner(catalogue, metrics, threads);
        std::vector<Recorder*> recorders{&data, &filming};
        std::optional<Checkpointer> checkpointer;
        if (const auto file = arguments.value("checkpoint"))
            recorders.push_back(&checkpointer.emplace(*file, checkpointEvery, runner, schemas,
                                                      start.plan.lastSample));

        const Ending ending = runShowingProgress(runner, start, recorders, filming,
                                                 interruption.token(), arguments.has("quiet"));
        data.close(runner.setUp(), runner.state());
        outputs.commit();
        if (checkpointer)
            checkpointer->finish();
        filming.finish();
        printResult(summaryOf(runner, catalogue, ending));
        filming.reportFailure();
        return ending == Ending::Interrupted ? ExitStatus::Interrupted : ExitStatus::Done;
    });
}

} // namespace

Command runCommand()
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
