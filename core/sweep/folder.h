#pragma once

#include "volery/behaviour/loader/catalogue.h"
#include "volery/sweep/experiment.h"
#include "volery/sweep/journal.h"
#include "volery/sweep/warning_kinds.h"

namespace volery {

/// Where a sweep's results go. It has its own copies of the sweep, the scenario and their pictures,
/// and the runs are made from those, so it means the same wherever it is moved to.
class SweepFolder {
public:
    static constexpr std::string_view sweepName = "sweep.toml";
    static constexpr std::string_view scenarioName = "scenario.toml";
    static constexpr std::string_view journalName = "journal.tsv";
    static constexpr std::string_view runsName = "runs.csv";
    static constexpr std::string_view summaryName = "summary.csv";
    static constexpr std::string_view seriesName = "series";

    /// Opens it to be read, even while another process runs it. Nothing has been read from the
    /// journal yet. Throws InputError.
    SweepFolder(const std::filesystem::path& path, const Schemas& schemas);

    /// Opens it to be run, with the results so far, and makes it if it is new. Throws InputError
    /// if it is in use, holds another sweep, or holds other files under the names above. Its
    /// scenario always sets a link distance, so that clusters mean one thing in all runs.
    SweepFolder(const std::filesystem::path& path, const Experiment& experiment,
                const Catalogue& catalogue = Catalogue::installed());

    const std::filesystem::path& path() const { return path_; }
    const Experiment& experiment() const { return *experiment_; }
    Journal& journal() { return journal_; }
    const Journal& journal() const { return journal_; }

    /// Empty if the sweep keeps no time series.
    std::filesystem::path seriesFolder() const;

    /// As `Journal::catchUp`.
    bool catchUp(const Journal::Visit& visit = {}, std::int64_t mostBytes = Journal::everything);

    /// As `Journal::add`, with those of the run's warnings that are the first of their kind.
    /// Returns these, as `warnings` will give them.
    std::vector<std::string> add(RunResult result, const std::vector<std::string>& warnings);

    /// Whether runs made by this program and its plugins would belong with those that it has.
    bool canGoOn() const { return change_.empty(); }

    /// Throws InputError if not.
    void checkProgram() const;

    /// Of the folder itself, and the first of each kind that its runs gave.
    std::vector<std::string> warnings() const;

private:
    void load(const Schemas& schemas);
    bool noteWarning(std::int64_t run, const std::string& warning);

    std::filesystem::path path_;
    Journal journal_;
    std::optional<Experiment> experiment_;
    std::string change_; ///< How this program differs from the one that made the runs.
    WarningKinds warningKinds_;
    std::vector<std::string> runWarnings_;
};

/// Whether a sweep has been started in it.
bool isSweepFolder(const std::filesystem::path& path);

/// Whether it is the sweep or scenario that a folder's runs were made from, and so must not change.
bool belongsToResults(const std::filesystem::path& file);

/// Throws InputError if it is.
void checkApartFromResults(const std::filesystem::path& file);

} // namespace volery
