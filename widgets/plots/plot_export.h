#pragma once

#include "volery/plots/plotter.h"
#include "volery/run/checkpoint.h"

#include <QFont>

#include <filesystem>

namespace volery {

/// Plots on their way into a file, with copies of all that they need, so that any thread can write
/// them.
struct PlotExport {
    /// The ending of `file` chooses PDF, PNG or CSV. Writes all the files or none, and returns a
    /// notice for each that was moved out of the way. Throws InputError or RunError.
    std::vector<std::string> write(const Schemas& schemas);

    std::filesystem::path file;
    std::vector<std::filesystem::path> inputs; ///< Never overwritten.
    std::vector<Plotter> plots;
    PlottedRun run;
    std::vector<PlottedRun> pinned;
    std::vector<EventMark> marks;
    std::optional<Range> times; ///< What a figure shows. Tables hold every sample.
    Checkpoint present;
    QFont font;
};

} // namespace volery
