#pragma once

#include "volery/io/examples.h"
#include "volery/sweep/experiment.h"
#include "volery/sweep/sweep_file.h"

namespace volery {

/// The files that an experiment was read from, for their comments.
struct ExperimentTexts {
    SourceText sweep;
    SourceText scenario;
};

struct LoadedExperiment {
    Experiment experiment;
    Source source; ///< Of the sweep.
    std::vector<std::string> warnings;
    ExperimentTexts texts;

    /// `Experiment::check`, with the file and line in its error.
    void check(int threads = 0, const std::stop_token& stop = {}) const;
};

/// Reads a sweep file and its scenario. Throws InputError naming the file, line and cause.
LoadedExperiment loadExperiment(const std::filesystem::path& file, const Schemas& schemas);

/// Writes the sweep to `file`, and its scenario beside it as NAME.scenario.toml. Both appear, or
/// neither. Returns a notice for each file that was moved out of the way. Throws InputError or
/// RunError.
std::vector<std::string> saveExperiment(const Experiment& experiment,
                                        const std::filesystem::path& file,
                                        const ExperimentTexts& originals = {});
std::filesystem::path scenarioFileFor(const std::filesystem::path& sweepFile);

/// The sweeps that ship with the program, by name.
std::vector<Example> exampleSweeps();

/// The file of this name, a sweep folder's own copy, or the example. Throws InputError.
std::filesystem::path findSweep(const std::string& name);

} // namespace volery
