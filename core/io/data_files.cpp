#include "volery/io/data_files.h"

#include "volery/io/earlier_parts.h"
#include "volery/io/metrics_csv.h"
#include "volery/io/trajectory.h"
#include "volery/run/provenance.h"
#include "volery/run/runner.h"

#include <fmt/core.h>

#include <utility>

namespace volery {

namespace fs = std::filesystem;

DataFiles::DataFiles(Outputs& outputs, const Schemas& schemas)
    : DataFiles(outputs, schemas, {})
{
}

DataFiles::DataFiles(Outputs& outputs, const Schemas& schemas, Options options)
    : outputs_(outputs)
    , schemas_(schemas)
    , options_(std::move(options))
{
}

DataFiles::~DataFiles() = default;

void DataFiles::addTrajectory(const fs::path& path)
{
    const bool holdsItsRun = trajectoryFormatOf(path) == TrajectoryFormat::H5md;
    OutputFile& file = holdsItsRun ? outputs_.openOrdinary(path, options_.delivery)
                                   : outputs_.open(path, options_.delivery);
    files_.push_back(&file);
    if (!holdsItsRun)
        addSavedRun(file);
    toStart_.emplace_back([this, &file](const Scenario& run, const State& first) {
        trajectories_.push_back(makeTrajectoryWriter(file, run, first, schemas_));
    });
}

void DataFiles::addMetrics(const fs::path& path, std::vector<std::string> metrics,
                           MeasuredBy measurer)
{
    OutputFile& file = outputs_.open(path, options_.delivery);
    files_.push_back(&file);
    addSavedRun(file);
    toStart_.emplace_back([this, &file, metrics = std::move(metrics),
                           measurer](const Scenario& run, const State& first) {
        std::optional<Meter> meter;
        if (measurer == MeasuredBy::OwnMeter)
            meter.emplace(metrics);
        tables_.push_back(
            std::make_unique<MetricsCsv>(file, run, first, schemas_, metrics, std::move(meter)));
    });
}

void DataFiles::addSavedRun(const OutputFile& file)
{
    const fs::path name = savedRunOf(file.path());
    if (!file.isOrdinary() || (!options_.runFile.empty() && isSameFile(name, options_.runFile)))
        return;
    try {
        savedRuns_.push_back(&outputs_.open(name));
    } catch (const InputError& error) {
        const char* advice = outputs_.uses(name) ? " Choose another name: only a replay with the "
                                                   "same seed, steps and values can keep it."
                                                 : "";
        throw InputError(fmt::format("the run is saved beside {}, but {}{}", file.path().string(),
                                     error.what(), advice));
    }
}

std::vector<std::string> DataFiles::keepEarlierParts()
{
    std::vector<std::string> notes;
    for (const OutputFile* file : files_) {
        if (file->isOrdinary())
            std::ranges::move(setEarlierPartsAside(file->path(), outputs_),
                              std::back_inserter(notes));
    }
    return notes;
}

void DataFiles::start(const Scenario& run, const State& first)
{
    for (const auto& startWriter : std::exchange(toStart_, {}))
        startWriter(run, first);
}

void DataFiles::record(Runner& runner)
{
    const std::int64_t step = runner.state().step;
    if (lastStep_ && step < *lastStep_)
        throw RunError(fmt::format("The run has gone back from step {} to step {}, which its data "
                                   "files cannot follow.",
                                   *lastStep_, step));
    if (std::exchange(lastStep_, step) == step)
        return;
    start(runner.setUp(), runner.state());
    for (const auto& table : tables_)
        table->record(runner);
    for (const auto& trajectory : trajectories_)
        trajectory->record(runner);
}

void DataFiles::secure(const Scenario& run, const State& last)
{
    start(run, last);
    for (const auto& trajectory : trajectories_)
        trajectory->secure(run, last);
    for (OutputFile* file : files_)
        file->secure();
}

void DataFiles::close(const Scenario& run, const State& last)
{
    start(run, last);
    for (const auto& trajectory : trajectories_)
        trajectory->close(run, last);
    for (OutputFile* file : savedRuns_)
        file->write(runText(run, last, schemas_, file->path()));
}

} // namespace volery
