#include "volery/scenario/file.h"

#include "volery/base/output_file.h"
#include "volery/base/progress.h"
#include "volery/base/spelling.h"
#include "volery/scenario/long_toml.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/toml_file.h"
#include "volery/scenario/writing.h"

#include <fmt/core.h>

namespace volery {

InputError Source::locate(const InputError& error) const
{
    std::string path = folded(error.path());
    while (!path.empty() && !lines.contains(path)) {
        const std::size_t dot = path.rfind('.');
        path.resize(dot == std::string::npos ? 0 : dot);
    }
    const auto entry = error.path().empty() ? lines.end() : lines.find(path);
    const bool known = entry != lines.end() && entry->second > 0;
    const std::string place = known ? fmt::format("{}:{}", file, entry->second) : file;
    return InputError(fmt::format("{}: {}", place, error.what()), error.path());
}

LoadedScenario loadScenario(const std::filesystem::path& file, const Schemas& schemas)
{
    const SourceText text = std::make_shared<std::string>(readTomlText(file));
    LoadedScenario loaded = parseScenario(*text, file.string(), schemas);
    loaded.source.text = text;
    anchorPictures(loaded.scenario, schemas, file);
    return loaded;
}

void saveScenario(Scenario scenario, const std::filesystem::path& file, const Schemas& schemas,
                  const SourceText& original)
{
    relatePictures(scenario, schemas, file);
    const std::string toml = toTomlWithProgress(scenario, original);
    if (isOverFileLimit(toml))
        throw RunError(fmt::format("cannot write {}: it would be larger than the limit of {} MB.",
                                   file.string(), limits::fileBytes >> 20));
    OutputFile output(file);
    output.write(toml);
    reportProgress("Writing the file", 1.0); // The last moment at which to cancel.
    output.commit();
}

} // namespace volery
