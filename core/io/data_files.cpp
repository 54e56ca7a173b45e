#include "volery/io/data_files.h"

#include "volery/io/metrics_csv.h"
#include "volery/run/frame_source.h"

#include <fmt/core.h>

#include <utility>

namespace volery {

namespace fs = std::filesystem;

DataFiles::DataFiles(Outputs& outputs, const Schemas& schemas, DataFileOptions options)
    : outputs_(outputs)
    , schemas_(schemas)
    , options_(std::move(options))
{
}

void DataFiles::addTrajectory(const fs::path& path)
{
    const TrajectoryFormat& format = trajectoryFormatOf(path);
    OutputFile& file = format.isHdf5
                         ? outputs_.openOrdinary(path, FileKind::Trajectory, options_.delivery)
                         : outputs_.open(path, FileKind::Trajectory, options_.delivery);
    files_.push_back(&file);
    if (!format.isHdf5)
        addSavedRun(file);
    if (options_.sparesRoom && file.isOrdinary()) {
        sparing_ = &file;
        sparedFolder_ = destinationOf(path).parent_path();
    }
    toStart_.emplace_back([this, &file, &format](const Scenario& run, const State& first) {
        trajectories_.push_back(format.makeWriter(file, run, first, schemas_));
    });
}

void DataFiles::addMetrics(const fs::path& path, std::vector<std::string> metrics,
                           MeasuredBy measurer)
{
    OutputFile& file = outputs_.open(path, FileKind::Metrics, options_.delivery);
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
    if (!file.isOrdinary())
        return;
    try {
        if (options_.runFile.empty() || !isSameFile(name, options_.runFile))
            savedRuns_.push_back(&outputs_.open(name, FileKind::SavedRun));
        if (file.isInInstalments())
            outputs_.reserve(runsOfParts_.emplace_back(savedRunOf(partOf(file.path()))),
                             FileKind::SavedRun);
    } catch (const InputError& error) {
        const char* advice = outputs_.uses(name) && runsOfParts_.empty()
                               ? " Choose another name: only a replay with the "
                                 "same seed, steps and values can keep it."
                               : "";
        throw InputError(fmt::format("the run is saved beside {}, but {}{}", file.path().string(),
                                     error.what(), advice));
    }
}

void DataFiles::showParts(const Scenario& run, const State& first)
{
    start(run, first);
    secure();
    for (const fs::path& name : runsOfParts_) {
        OutputFile file(name);
        file.write(unfinishedRunText(run, schemas_, name));
        file.commit();
    }
}

void DataFiles::checkRoom(const State& state)
{
    constexpr std::uintmax_t bytesEach = 100; // about an agent's line
    if (sparing_ != nullptr
        && !room_.isLeftFor(bytesEach * (state.agents.count + 3), sparedFolder_)) {
        secure();
        sparing_->fail(DiskRoom::shortage);
    }
}

void DataFiles::start(const Scenario& run, const State& first)
{
    for (const auto& startWriter : std::exchange(toStart_, {}))
        startWriter(run, first);
}

void DataFiles::record(FrameSource& source)
{
    const std::int64_t step = source.state().step;
    if (lastStep_ && step < *lastStep_)
        throw RunError(fmt::format("The run has gone back from step {} to step {}, which its data "
                                   "files cannot follow.",
                                   *lastStep_, step));
    if (std::exchange(lastStep_, step) == step)
        return;
    start(source.setUp(), source.state());
    checkRoom(source.state());
    for (const auto& table : tables_)
        table->record(source);
    for (const auto& trajectory : trajectories_)
        trajectory->record(source);
    for (OutputFile* file : files_)
        file->endRecord();
}

void DataFiles::secure()
{
    for (const auto& trajectory : trajectories_)
        trajectory->secure();
    for (OutputFile* file : files_)
        file->secure();
}

void DataFiles::synchronise() const
{
    for (const OutputFile* file : files_)
        file->synchronise();
}

void DataFiles::close(const Scenario& run, const State& last, Completion completion)
{
    start(run, last);
    for (const auto& trajectory : trajectories_)
        trajectory->close(run, last, completion);
    // From here on, a part that is given up must stay as it is: H5MD has grown in closing.
    for (OutputFile* file : files_)
        file->secure();
    for (OutputFile* file : savedRuns_)
        file->write(savedRunText(run, last, completion, schemas_, file->path()));
}

Outputs::Notices DataFiles::commit()
{
    Outputs::Notices notices = outputs_.commit();
    std::error_code ignored;
    for (const fs::path& name : runsOfParts_)
        fs::remove(name, ignored);
    return notices;
}

} // namespace volery
