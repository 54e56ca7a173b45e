#include "volery/sweep/folder.h"

#include "volery/base/output_file.h"
#include "volery/base/progress.h"
#include "volery/base/sha256.h"
#include "volery/engine/version.h"
#include "volery/run/link_distance.h"
#include "volery/run/provenance.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/refusal.h"
#include "volery/scenario/toml_file.h"
#include "volery/sweep/loading.h"
#include "volery/sweep/sweep_difference.h"

#include <fmt/core.h>

#include <fstream>

namespace volery {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view picturesName = "pictures";

/// How the program differs from the one that made the runs. Empty if it does not.
std::string changeSince(const Experiment& experiment)
{
    const Sweep::Origin origin = experiment.sweep().recorded.value_or(Sweep::Origin());
    if (origin.engineRevision != engineRevision)
        return fmt::format("engine revision {}, and this is revision {}", origin.engineRevision,
                           engineRevision);
    const std::vector<std::string> changed
        = changedPlugins(origin.plugins, experiment.behaviours(), experiment.schemas());
    return changed.empty() ? ""
                           : fmt::format("another build of the plugin \"{}\"", changed.front());
}

/// What a folder for an experiment holds before the first run.
struct Contents {
    std::string sweep;
    std::string scenario;
    std::map<fs::path, fs::path> pictures; ///< The original of each copy.

    Contents(const Experiment& experiment, const Catalogue& catalogue)
    {
        Sweep copy = experiment.sweep();
        copy.scenario = SweepFolder::scenarioName;
        copy.recorded = {std::string(programVersion()), engineRevision};
        copy.recorded->plugins = outsideBuildsOf(experiment.behaviours(), experiment.schemas());
        for (const auto& [name, file] : experiment.variedPictures())
            copy.recorded->pictures[name] = keep(file).string();
        copy.recorded->choseLinkDistance = !experiment.scenarioAsGiven().linkDistance;
        sweep = toToml(copy);

        Scenario base = experiment.scenario();
        if (!base.linkDistance) {
            Scenario start = base;
            start.seed = *copy.seed;
            base.linkDistance = defaultLinkDistance(std::move(start), catalogue);
        }
        if (std::error_code ignored; !fs::is_regular_file(base.background.picture, ignored))
            base.background.picture.clear(); // no run needs it
        rewritePictures(base, experiment.schemas(),
                        [&](const fs::path& file) { return keep(file); });
        scenario = toToml(base);
    }

    /// A copy is named after its content, so a changed picture is a changed scenario.
    fs::path keep(const fs::path& file)
    {
        const std::optional<std::string> digest = sha256OfFile(file);
        if (!digest)
            throw InputError(fmt::format("cannot read the picture {}.", file.string()));
        fs::path copy
            = fs::path(picturesName) / (digest->substr(0, 32) + file.extension().string());
        pictures[copy] = file;
        return copy;
    }

    void write(const fs::path& folder) const
    {
        const auto put = [&](const fs::path& name, std::string_view bytes) {
            std::error_code ignored; // the file's own error says more
            fs::create_directory((folder / name).parent_path(), ignored);
            OutputFile file(folder / name);
            file.write(bytes);
            file.commit();
        };
        for (const auto& [copy, original] : pictures) {
            std::ifstream stream(original, std::ios::binary);
            put(copy, std::string(std::istreambuf_iterator<char>(stream), {}));
        }
        put(SweepFolder::scenarioName, scenario);
        put(SweepFolder::sweepName, sweep);
    }
};

/// A digest of the folder's sweep and scenario. It ignores line ends, which copying may change.
std::string fingerprintOf(const fs::path& folder)
{
    std::string text = readTomlText(folder / SweepFolder::sweepName)
                     + readTomlText(folder / SweepFolder::scenarioName);
    std::erase(text, '\r');
    return sha256OfText(text);
}

/// Values are compared, not text, which a later version may write otherwise.
void checkSameAs(const Contents& wanted, const fs::path& folder, const Schemas& schemas)
{
    const Sweep held = loadSweep(folder / SweepFolder::sweepName).sweep;
    const Sweep given = parseSweep(wanted.sweep, "sweep").sweep;
    const auto scenarioIn = [&](const std::string& text) {
        return parseScenario(text, "scenario", schemas).scenario;
    };
    std::vector<std::string> keys
        = differences(held, scenarioIn(readTomlText(folder / SweepFolder::scenarioName)), given,
                      scenarioIn(wanted.scenario));
    if (held.recorded.value_or(Sweep::Origin()).pictures != given.recorded->pictures)
        keys.emplace_back("its pictures");
    if (!keys.empty())
        throw InputError(fmt::format("{} holds the results of a sweep that differs in {}. Choose "
                                     "another folder.",
                                     folder.string(), listed(keys, "and")));
}

/// Makes the folder, unless the sweep would overwrite files that are not its own.
fs::path journalToWrite(const fs::path& folder)
{
    if (folder.empty())
        throw InputError("The folder for the results needs a name.");
    fs::path journal = folder / SweepFolder::journalName;
    std::error_code error;
    for (const std::string_view name :
         {SweepFolder::sweepName, SweepFolder::scenarioName, SweepFolder::runsName,
          SweepFolder::summaryName, SweepFolder::seriesName}) {
        if (exists(fs::symlink_status(folder / name, error)) && !fs::exists(journal, error))
            throw InputError(fmt::format("{} is not the folder of a sweep, and its {} would be "
                                         "overwritten. Choose a new folder.",
                                         folder.string(), name));
    }
    if (fs::create_directories(folder, error); error)
        throw InputError(
            fmt::format("cannot make the folder {}: {}.", folder.string(), error.message()));
    return journal;
}

fs::path journalToRead(const fs::path& folder)
{
    if (!isSweepFolder(folder))
        throw InputError(fmt::format("{} is not the folder of a sweep: its {} is missing or empty.",
                                     folder.string(), SweepFolder::journalName));
    return folder / SweepFolder::journalName;
}

} // namespace

SweepFolder::SweepFolder(const fs::path& path, const Schemas& schemas)
    : path_(path)
    , journal_(journalToRead(path), Journal::Access::Read)
{
    load(schemas);
}

SweepFolder::SweepFolder(const fs::path& path, const Experiment& experiment,
                         const Catalogue& catalogue)
    : path_(path)
    , journal_(journalToWrite(path), Journal::Access::Write)
{
    const Contents contents(experiment, catalogue);
    if (!journal_.fingerprint()) {
        if (std::error_code ignored; fs::exists(path / runsName, ignored))
            throw InputError(fmt::format("{} has been emptied, so {} would be overwritten.",
                                         (path / journalName).string(), runsName));
        contents.write(path);
        journal_.begin(fingerprintOf(path));
    }
    load(experiment.schemas());
    checkProgram();
    checkSameAs(contents, path, experiment.schemas());
    if (std::error_code ignored; experiment.sweep().timeSeries)
        fs::create_directory(seriesFolder(), ignored);
    constexpr std::int64_t slice = 1 << 20;
    while (!catchUp({}, slice))
        reportProgress("Reading the journal", journal_.shareRead());
}

void SweepFolder::load(const Schemas& schemas)
{
    if (!journal_.fingerprint())
        throw InputError(fmt::format("The sweep in {} has not begun yet.", path_.string()));
    if (journal_.fingerprint() != fingerprintOf(path_))
        throw InputError(
            fmt::format("The {} or {} in {} has been changed since its runs were made. "
                        "Take the change back, or run it into another folder.",
                        sweepName, scenarioName, path_.string()));
    experiment_ = loadExperiment(path_ / sweepName, schemas).experiment;
    change_ = changeSince(*experiment_);
}

fs::path SweepFolder::seriesFolder() const
{
    return experiment_->sweep().timeSeries ? path_ / seriesName : fs::path();
}

bool SweepFolder::catchUp(const Journal::Visit& visit, std::int64_t mostBytes)
{
    const auto take = [&](const RunResult& result) {
        for (const std::string& warning : result.warnings)
            noteWarning(result.run, warning);
        if (visit)
            visit(result);
    };
    return journal_.catchUp(experiment_->runs(), experiment_->metrics().size(), take, mostBytes);
}

std::vector<std::string> SweepFolder::add(RunResult result,
                                          const std::vector<std::string>& warnings)
{
    for (const std::string& warning : warnings) {
        if (std::string line = onOneLine(warning); noteWarning(result.run, line))
            result.warnings.push_back(std::move(line));
    }
    journal_.add(result);
    return {runWarnings_.end() - std::ssize(result.warnings), runWarnings_.end()};
}

/// False unless it is the first of its kind.
bool SweepFolder::noteWarning(std::int64_t run, const std::string& warning)
{
    if (!warningKinds_.add(warning))
        return false;
    runWarnings_.push_back(fmt::format("run {}: {}", run, warning));
    return true;
}

void SweepFolder::checkProgram() const
{
    if (!canGoOn())
        throw InputError(
            fmt::format("The runs in {} were made with {}, so the sweep cannot go on there.",
                        path_.string(), change_));
}

std::vector<std::string> SweepFolder::warnings() const
{
    std::vector<std::string> warnings;
    if (!canGoOn())
        warnings.push_back(fmt::format("The runs in {} were made with {}, so a replay may differ.",
                                       path_.string(), change_));
    if (journal_.writesWithoutLock())
        warnings.push_back(fmt::format("{} cannot be locked on this file system. Take care that no "
                                       "second process runs it.",
                                       path_.string()));
    if (journal_.damagedLines() > 0)
        warnings.push_back(fmt::format("{} has damaged lines ({}), whose runs count as not made.",
                                       (path_ / journalName).string(), journal_.damagedLines()));
    warnings.insert(warnings.end(), runWarnings_.begin(), runWarnings_.end());
    return warnings;
}

bool isSweepFolder(const fs::path& path)
{
    std::error_code ignored;
    const fs::path journal = path / SweepFolder::journalName;
    return fs::is_regular_file(journal, ignored) && !fs::is_empty(journal, ignored);
}

bool belongsToResults(const fs::path& file)
{
    const fs::path real = resolvedPath(file);
    return (real.filename() == SweepFolder::sweepName
            || real.filename() == SweepFolder::scenarioName)
        && isSweepFolder(real.parent_path());
}

void checkApartFromResults(const fs::path& file)
{
    if (belongsToResults(file))
        throw InputError(fmt::format("{} belongs to the results beside it. Choose another name.",
                                     file.string()));
}

} // namespace volery
