// The half of file.h that writes.

#include "volery/base/output_file.h"
#include "volery/base/progress.h"
#include "volery/scenario/comments.h"
#include "volery/scenario/events.h"
#include "volery/scenario/file.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/long_toml.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/toml_text.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// Adds the keys that a table with comments had, but that are left out now for having their
/// defaults, so that the comments have something to stand at.
void restateKeys(Value::Table& table, const Keys& keys, const TomlTree& original)
{
    for (const Key& key : keys) {
        const TomlTree& given = original.at(key.name);
        if (key.stated || key.derived || !given.node)
            continue;
        if (Value value = key.get();
            !isEmpty(value) && value != Value{std::string()} && value != Value{Value::List()})
            table.push_back({std::string(key.name), std::move(value)});
    }
}

Value::Table writeSettings(const Scenario& scenario, const Schemas& schemas,
                           const TomlTree& original)
{
    Keys keys = settingKeys(onlyToRead(scenario), schemas);
    for (Key& key : keys) {
        if (!key.parts || key.name == "parameters" || !original.at(key.name).hasComments)
            continue;
        key.get = [parts = key.parts(), &given = original.at(key.name)] {
            Value::Table table = writeKeys(parts);
            restateKeys(table, parts, given);
            return Value{std::move(table)};
        };
    }
    return writeKeys(keys);
}

template <typename T>
Value writeItems(const std::vector<T>& list, const Context& context, const TomlTree& original)
{
    Value::List tables;
    ItemId next = 0;
    for (const T& item : list) {
        const TomlTree& given = original.at(std::to_string(item.id));
        Value& table = tables.emplace_back(writeItem(
            item, given.at("id").hasComments ? std::nullopt : std::optional(next), context));
        if (given.hasComments)
            restateKeys(std::get<Value::Table>(table.data), keysOf(onlyToRead(item), context),
                        given);
        next = item.id + 1;
    }
    return {std::move(tables)};
}

/// Plots have no ids, so each states whichever keys have a comment in any of them.
Value writePlot(const Plot& plot, const TomlTree& original)
{
    Keys keys = keysOf(onlyToRead(plot));
    for (Key& key : keys) {
        key.stated
            = key.stated || std::ranges::any_of(original.elements, [&](const TomlTree& given) {
                  return given.at(key.name).hasComments;
              });
    }
    return {writeKeys(keys)};
}

Value writeAll(const auto& list, const auto& write)
{
    Value::List tables;
    tables.reserve(list.size());
    for (const auto& element : list) {
        reportProgress("Preparing the scenario", tables.size(), list.size());
        tables.push_back(write(element));
    }
    return {std::move(tables)};
}

} // namespace

std::string toToml(const Scenario& scenario, const SourceText& original)
{
    if (!scenario.models.empty())
        throw Refusal('"' + scenario.models[0]->name + "\" cannot be written to a file.", "model");
    const Comments comments(original);
    const TomlTree& given = comments.keys();
    // Parameters are written as they are held, whichever behaviours are installed.
    const Schemas none;
    Value::Table document = writeSettings(scenario, none, given);
    document.insert(document.begin(), {"format", form::Whole::write(fileFormat)});
    if (scenario.recorded)
        document.push_back({"recorded", {writeKeys(keysOf(onlyToRead(*scenario.recorded)))}});
    for (const ItemKind kind : itemKinds) {
        withList(scenario, kind, [&](const auto& list) {
            document.push_back({std::string(nameOf(kind)),
                                writeItems(list, {scenario, none}, given.at(nameOf(kind)))});
        });
    }
    document.push_back({"plot", writeAll(scenario.plots, [&](const Plot& plot) {
                            return writePlot(plot, given.at("plot"));
                        })});
    document.push_back({"event", writeAll(scenario.events, writeEvent)});
    std::string toml = documentToml(std::exchange(document, {}));
    return comments.addedTo(std::move(toml));
}

void saveScenario(Scenario scenario, const std::filesystem::path& file, const Schemas& schemas,
                  const SourceText& original)
{
    relatePictures(scenario, schemas, file);
    const std::string toml = toToml(scenario, original);
    if (isOverFileLimit(toml))
        throw RunError(fmt::format("cannot write {}: it would be larger than the limit of {} MB.",
                                   file.string(), limits::fileBytes >> 20));
    OutputFile output(file);
    output.write(toml);
    reportProgress("Writing the file", 1.0); // The last moment at which to cancel.
    output.commit();
}

} // namespace volery
