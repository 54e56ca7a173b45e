#include "volery/sweep/loading.h"

#include "volery/base/spelling.h"
#include "volery/io/outputs.h"
#include "volery/scenario/comments.h"
#include "volery/scenario/migration.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/refusal.h"
#include "volery/scenario/toml_file.h"
#include "volery/sweep/folder.h"

#include <fmt/core.h>

namespace volery {
namespace {

namespace fs = std::filesystem;

/// Beside the sweep, or else an example; never in the current folder.
fs::path scenarioOf(const Sweep& sweep, const fs::path& file)
{
    fs::path beside = file.parent_path() / sweep.scenario;
    if (std::error_code ignored; fs::exists(beside, ignored) && !fs::is_directory(beside, ignored))
        return beside;
    const std::vector<Example> shipped = examples();
    const auto example = findSpelled(shipped, sweep.scenario, &Example::name);
    if (example == shipped.end())
        throw Refusal(fmt::format("there is no file {}, and no example of that name.{}",
                                  beside.string(), suggestion(sweep.scenario, namesIn(shipped))),
                      "scenario");
    return example->file;
}

/// Whether `file` is an earlier save of a sweep, whose scenario goes when it is replaced.
bool ownsScenario(const fs::path& file, const std::string& scenario)
{
    try {
        return loadSweep(file).sweep.scenario == scenario;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

void LoadedExperiment::check(int threads, const std::stop_token& stop) const
{
    source.locatingErrors([&] { experiment.check(threads, stop); });
}

LoadedExperiment loadExperiment(const fs::path& file, const Schemas& schemas)
{
    const SourceText text = std::make_shared<std::string>(readTomlText(file));
    const LoadedSweep loaded = parseSweep(*text, file.string());
    const Sweep& sweep = loaded.sweep;
    LoadedScenario base;
    bool isShipped = true;
    if (!sweep.scenario.empty()) {
        const fs::path named
            = loaded.source.locatingErrors([&] { return scenarioOf(sweep, file); });
        base = loadScenario(named, schemas);
        isShipped = named != file.parent_path() / sweep.scenario;
    }
    // The examples and the default flock were in the sweep's own format when it was written.
    if (isShipped)
        migrateSettings(base.scenario, {}, loaded.format);
    const auto findPicture = [&](const std::string& name) {
        const bool isCopied = sweep.recorded && sweep.recorded->pictures.contains(name);
        return resolvedPath(file.parent_path()
                            / (isCopied ? sweep.recorded->pictures.at(name) : name));
    };
    Experiment experiment = loaded.source.locatingErrors(
        [&] { return Experiment(sweep, std::move(base.scenario), schemas, findPicture); });
    for (const std::string& warning : experiment.warnings())
        base.warnings.push_back(fmt::format("{}: {}", file.string(), warning));
    return {
        std::move(experiment), loaded.source, std::move(base.warnings), {text, base.source.text}};
}

fs::path scenarioFileFor(const fs::path& sweepFile)
{
    return fs::path(sweepFile).replace_extension(".scenario.toml");
}

std::vector<std::string> saveExperiment(const Experiment& experiment, const fs::path& file,
                                        const ExperimentTexts& originals)
{
    checkApartFromResults(file);
    Sweep sweep = experiment.sweep();
    sweep.scenario = scenarioFileFor(file).filename().string();
    sweep.recorded.reset();
    const fs::path home = resolvedPath(fs::absolute(file).parent_path());
    for (const Experiment::Column& column : experiment.columns()) {
        auto* list
            = column.isPicture
                ? std::get_if<Value::List>(&sweep.axes[column.axis][column.variable].levels.values)
                : nullptr;
        for (std::size_t level = 0; list && level < list->size(); ++level) {
            const auto picture = experiment.variedPictures().find(settingText((*list)[level]));
            if (picture != experiment.variedPictures().end())
                (*list)[level] = {picture->second.lexically_proximate(home).string()};
        }
    }
    Scenario scenario = experiment.scenario();
    Outputs outputs(picturesOf(scenario, experiment.schemas()));
    relatePictures(scenario, experiment.schemas(), file);
    const FileKind kind
        = ownsScenario(file, sweep.scenario) ? FileKind::Overwriting : FileKind::Scenario;
    outputs.open(scenarioFileFor(file), kind).write(toToml(scenario, originals.scenario));
    outputs.open(file).write(Comments(originals.sweep).addedTo(toToml(sweep)));
    return outputs.commit();
}

std::vector<Example> exampleSweeps()
{
    return examples("sweeps");
}

fs::path findSweep(const std::string& name)
{
    std::error_code ignored;
    const fs::file_type type = fs::status(name, ignored).type();
    if (type != fs::file_type::not_found && type != fs::file_type::directory)
        return name;
    const std::vector<Example> shipped = exampleSweeps();
    // An example comes first, so that `sweep NAME -o NAME` means the same each time.
    if (const auto example = findSpelled(shipped, name, &Example::name); example != shipped.end())
        return example->file;
    if (isSweepFolder(name))
        return fs::path(name) / SweepFolder::sweepName;
    if (type == fs::file_type::directory)
        throw InputError(fmt::format("{} is a folder that holds no sweep.", name));
    throw InputError(fmt::format("There is no file or example sweep called \"{}\".{}", name,
                                 suggestion(name, namesIn(shipped))));
}

} // namespace volery
