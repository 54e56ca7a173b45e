#include "volery/io/data_files.h"

#include "volery/io/metrics_csv.h"
#include "volery/io/trajectory.h"
#include "volery/run/provenance.h"
#include "volery/run/runner.h"

#include <fmt/core.h>

#include <utility>

namespace volery {

namespace fs = std::filesystem;

DataFiles::DataFiles(Outputs& outputs, const Schemas& schemas)
    : outputs_(outputs)
    , schemas_(schemas)
{
}

DataFiles::~DataFiles() = default;

void DataFiles::addTrajectory(const fs::path& path)
{
    const bool holdsItsRun = trajectoryFormatOf(path) == TrajectoryFormat::H5md;
    OutputFile& file = holdsItsRun ? outputs_.openOrdinary(path) : outputs_.open(path);
    if (!holdsItsRun)
        addSavedRun(file);
    toStart_.emplace_back([this, &file](const Scenario& run, const State& first) {
        trajectories_.push_back(makeTrajectoryWriter(file, run, first, schemas_));
    });
}

void DataFiles::addMetrics(const fs::path& path, std::vector<std::string> metrics,
                           MeasuredBy measurer)
{
    OutputFile& file = outputs_.open(path);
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
    if (!file.isOrdinary())
        return;
    try {
        savedRuns_.push_back(&outputs_.open(fs::path(file.path()) += ".toml"));
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("the run is saved beside {}, but {}", file.path().string(), error.what()));
    }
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

void DataFiles::close(const Scenario& run, const State& last)
{
    start(run, last);
    for (const auto& trajectory : trajectories_)
        trajectory->close(run, last);
    for (OutputFile* file : savedRuns_)
        file->write(runText(run, last, schemas_, file->path()));
}

} // namespace volery
