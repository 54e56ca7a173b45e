#pragma once

#include "volery/run/recorder.h"
#include "volery/scenario/scenario.h"

#include <filesystem>
#include <memory>

namespace volery {

class OutputFile;

/// Writes every agent at each sample as it comes, and keeps no earlier one in memory.
class TrajectoryWriter : public Recorder {
public:
    /// Makes the file readable as it stands, if a flush would not. When and how often it is called
    /// changes no byte of the complete file.
    virtual void secure() { }

    /// Completes the file, with what it can hold of its run. `last` is a state of that run.
    virtual void close(const Scenario& /*run*/, const State& /*last*/, Completion /*completion*/) {
    }
};

/// A row of the table in trajectory.cpp. docs/outputs.md says how to add one.
struct TrajectoryFormat {
    /// `first` is the first state that the writer will be shown.
    using Maker = std::unique_ptr<TrajectoryWriter>(OutputFile& file, const Scenario& run,
                                                    const State& first, const Schemas& schemas);

    std::vector<std::string> endings;
    Maker* makeWriter = nullptr;
    bool isHdf5 = false; ///< It cannot go to a pipe, and has its saved run within it.
};

/// By the ending, in any letter case. A name without one, such as a pipe's, means CSV. Throws
/// InputError for any other.
const TrajectoryFormat& trajectoryFormatOf(const std::filesystem::path& file);

/// Functions, each in its own trajectory_NAME.cpp.
TrajectoryFormat::Maker makeCsvWriter, makeH5mdWriter, makeXyzWriter;

/// The world as formats made for molecules know it: always in three dimensions.
struct PeriodicBox {
    explicit PeriodicBox(const World& world);

    Vec3 edges; ///< A flat world is 1 deep, so that its volume is its area.
    std::array<bool, 3> isPeriodic{};
};

} // namespace volery
