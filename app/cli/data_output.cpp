#include "data_output.h"

#include "console.h"
#include "loading.h"
#include "run_outputs.h"
#include "run_start.h"
#include "volery/io/data_files.h"

#include <utility>

namespace volery {
namespace {

namespace fs = std::filesystem;

DataFiles::Options optionsOf(const RunStart& start, bool isCheckpointed)
{
    return {isCheckpointed ? OutputFile::Delivery::InInstalments : OutputFile::Delivery::Whole,
            start.isAsInFile ? start.source.file : ""};
}

/// One file with its saved run, which appear or fail together.
class DataOutput : public Recorder {
public:
    DataOutput(const RunStart& start, const Outputs& outputs, const Runner& runner,
               const Schemas& schemas, std::optional<std::int64_t> checkpointEvery)
        : runner_(runner)
        , checkpointEvery_(checkpointEvery)
        , isResumed_(start.plan.isResumed)
        , outputs_(outputs.branch())
        , files_(outputs_, schemas, optionsOf(start, checkpointEvery.has_value()))
    {
    }

    DataFiles& files() { return files_; }

    void observe(const State& state) override
    {
        // No sooner, since a run that is refused changes nothing.
        const bool isFirst = !std::exchange(hasBegun_, true);
        if (isFirst && isResumed_)
            printWarnings(files_.keepEarlierParts());
        if (checkpointEvery_ && (isFirst || state.step % *checkpointEvery_ == 0))
            files_.secure(runner_.setUp(), state);
    }

    void record(Runner& runner) override { files_.record(runner); }

    void finish() override
    {
        if (checkpointEvery_) // so that the last rows stay even if the saved run does not fit
            files_.secure(runner_.setUp(), runner_.state());
        files_.close(runner_.setUp(), runner_.state());
        outputs_.commit();
    }

private:
    const Runner& runner_;
    std::optional<std::int64_t> checkpointEvery_;
    bool isResumed_;
    bool hasBegun_ = false;
    Outputs outputs_;
    DataFiles files_;
};

} // namespace

void addDataOutputs(RunOutputs& written, const Arguments& arguments, const RunStart& start,
                    const Outputs& outputs, const Runner& runner, const Schemas& schemas,
                    std::optional<std::int64_t> checkpointEvery)
{
    const auto add = [&](const std::string& option, const auto& open) {
        const auto file = arguments.value(option);
        if (!file)
            return;
        auto output
            = std::make_unique<DataOutput>(start, outputs, runner, schemas, checkpointEvery);
        readingOption(option, [&] { open(output->files(), *file); });
        written.add(*file, std::move(output));
    };
    add("metrics", [&](DataFiles& files, const fs::path& file) {
        files.addMetrics(file, runner.metricNames(), DataFiles::MeasuredBy::Runner);
    });
    add("trajectory", [](DataFiles& files, const fs::path& file) { files.addTrajectory(file); });
}

} // namespace volery
