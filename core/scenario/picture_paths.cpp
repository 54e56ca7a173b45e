#include "volery/scenario/picture_paths.h"

#include "volery/base/spelling.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"

#include <fmt/core.h>

#include <utility>

namespace volery {
namespace {

namespace fs = std::filesystem;

using Rewrite = std::function<fs::path(const fs::path&)>;

void rewriteValue(Value& value, const Rewrite& rewrite)
{
    if (auto* path = std::get_if<std::string>(&value.data); path != nullptr && !path->empty())
        *path = rewrite(*path).string();
}

/// `key` is the last part of the full `path`.
void rewriteEvents(Scenario& scenario, const Schemas& schemas, const std::string& path,
                   const std::string& key, const Rewrite& rewrite)
{
    const auto mayName = [&](const Assignment& assignment) {
        return folded(assignment.path).ends_with(folded(key));
    };
    const auto mayChange = [&](const Event& event) {
        return std::ranges::any_of(assignmentsOf(event.edit), mayName);
    };
    if (std::ranges::none_of(scenario.events, mayChange))
        return;

    // What a bare name means depends on the behaviour at that step.
    DryRun dryRun(scenario, schemas);
    for (Event& event : scenario.events) {
        dryRun.play(event);
        for (Assignment& assignment : assignmentsOf(event.edit)) {
            if (namesValue(dryRun.now(), schemas, assignment.path)
                && fullPath(dryRun.now(), schemas, assignment.path) == path)
                rewriteValue(assignment.value, rewrite);
        }
    }
}

void rewriteParameters(Scenario& scenario, const Schemas& schemas, const Rewrite& rewrite)
{
    for (const BehaviourSchema& schema : behavioursFor(scenario, schemas)) {
        for (const ParameterSchema& parameter : schema.parameters) {
            if (parameter.type != ParameterType::Picture)
                continue;
            if (findParameter(scenario.parameters, schema.name, parameter.key) != nullptr)
                rewriteValue(scenario.parameters[schema.name][parameter.key], rewrite);
            rewriteEvents(scenario, schemas,
                          fmt::format("parameters.{}.{}", schema.name, parameter.key),
                          parameter.key, rewrite);
        }
    }
}

} // namespace

void rewritePictures(Scenario& scenario, const Schemas& schemas, const Rewrite& rewrite)
{
    rewriteParameters(scenario, schemas, rewrite);
    if (std::string& picture = scenario.background.picture; !picture.empty())
        picture = rewrite(picture).string();
    rewriteEvents(scenario, schemas, "background.picture", "picture", rewrite);
    if (scenario.recorded) {
        for (const auto& [picture, digest] : std::exchange(scenario.recorded->pictures, {}))
            scenario.recorded->pictures[rewrite(picture).string()] = digest;
    }
}

fs::path resolvedPath(const fs::path& path)
{
    std::error_code unreadable;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), unreadable);
    return unreadable ? fs::absolute(path) : real;
}

void anchorPictures(Scenario& scenario, const Schemas& schemas, const fs::path& file)
{
    rewritePictures(scenario, schemas, [&](const fs::path& picture) {
        return resolvedPath(file.parent_path() / picture);
    });
}

void relatePictures(Scenario& scenario, const Schemas& schemas, const fs::path& file)
{
    rewritePictures(scenario, schemas, [&](const fs::path& picture) {
        return resolvedPath(picture).lexically_proximate(
            resolvedPath(fs::absolute(file).parent_path()));
    });
}

std::vector<fs::path> picturesOf(Scenario scenario, const Schemas& schemas)
{
    std::vector<fs::path> pictures;
    rewritePictures(scenario, schemas,
                    [&](const fs::path& picture) { return pictures.emplace_back(picture); });
    return pictures;
}

std::vector<fs::path> parameterPicturesOf(Scenario scenario, const Schemas& schemas)
{
    std::vector<fs::path> pictures;
    rewriteParameters(scenario, schemas,
                      [&](const fs::path& picture) { return pictures.emplace_back(picture); });
    return pictures;
}

} // namespace volery
