#include "volery/sweep/sweep_file.h"

#include "volery/base/spelling.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/migration.h"
#include "volery/scenario/record_forms.h"
#include "volery/scenario/toml_file.h"
#include "volery/scenario/toml_parser.h"
#include "volery/scenario/toml_text.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

using namespace form;

/// A lone name needs no brackets.
struct Names : ListOf<Text> {
    std::vector<std::string> read(const Value& value) const
    {
        const bool isLone = std::holds_alternative<std::string>(value.data);
        return isLone ? std::vector{Text::read(value)} : ListOf::read(value);
    }
};

Keys keysOf(Sweep::Origin& origin)
{
    return {optionalKey("version", origin.version, Text{}),
            requiredKey("engine_revision", origin.engineRevision, Whole{{0, 1e9}}),
            optionalKey("default_link_distance", origin.choseLinkDistance, Flag{}),
            optionalKey("pictures", origin.pictures, TextsByName<Text>{{"file", "copy"}}),
            optionalKey("plugins", origin.plugins, digestsBy("name"))};
}

Keys keysOf(Sweep& sweep)
{
    constexpr Optional<Whole> whole{{limits::wholeNumber}};
    constexpr Whole positive{{1, limits::wholeNumber.max}};
    return {optionalKey("title", sweep.title, Text{}),
            optionalKey("description", sweep.description, Text{}),
            statedKey("scenario", sweep.scenario, Text{}),
            optionalKey("steps", sweep.steps, whole),
            statedKey("replicates", sweep.replicates, positive, 1),
            optionalKey("seed", sweep.seed, whole),
            optionalKey("measure", sweep.measure, Names{}),
            optionalKey("average_from", sweep.averageFrom, whole),
            optionalKey("every", sweep.every, positive, 1),
            optionalKey("stop_when", sweep.stopWhen, Text{}),
            optionalKey("time_series", sweep.timeSeries, Flag{})};
}

/// In TOML, all that follows a table's heading belongs to that table.
void checkNotStray(const std::string& key)
{
    for (const char* own : {"scenario", "replicates", "measure", "average_from", "every",
                            "stop_when", "time_series"}) {
        if (folded(key) == folded(own))
            throw Refusal("this is a key of the sweep itself. Move it above the first [table].",
                          key);
    }
}

class Reader {
public:
    explicit Reader(LoadedSweep& loaded)
        : sweep_(loaded.sweep)
        , format_(loaded.format)
        , lines_(loaded.source.lines)
    {
    }

    void read(const TomlDocument& document)
    {
        forEachEntry(document.root, document.lines,
                     [&](const std::string& key, const Value&, const Lines& lines) {
                         lines_[folded(key)] = lines.line;
                     });
        format_ = checkFormat(document.root);
        for (const char* key : {"behaviour", "world", "group", "wall", "parameters"}) {
            if (findEntry(document.root, key) && !findEntry(document.root, "vary"))
                throw Refusal("this is a key of a scenario. A sweep's file names its scenario, as "
                              "in scenario = \"FILE\", and changes it under [set] or [vary].",
                              key);
        }
        readKeys([&] { return keysOf(sweep_); }, document.root,
                 {"format", "set", "vary", "together", "derive", "recorded"});

        std::vector<Axis> linked;
        forEachEntry(document.root, document.lines,
                     [&](const std::string& key, const Value& value, const Lines& lines) {
                         const std::string name = folded(key);
                         if (name == "set")
                             within(name, [&] { sweep_.settings = assignmentsIn(value); });
                         else if (name == "vary")
                             readGrid(value, lines);
                         else if (name == "together")
                             linked = readLinked(value, lines);
                         else if (name == "derive")
                             within(name, [&] { readDerived(value); });
                         else if (name == "recorded")
                             within(name, [&] { readOrigin(value); });
                     });
        migrateAssignments(sweep_.settings, format_);
        std::ranges::move(linked, std::back_inserter(sweep_.axes));
    }

private:
    using Visit = std::function<void(const std::string&, const Value&, const Lines&)>;

    static void forEachEntry(const Value& table, const Lines& lines, const Visit& visit)
    {
        std::size_t index = 0;
        for (const auto& [key, value] : entriesOf(table))
            visit(key, value, lines.of(index++));
    }

    static std::vector<Assignment> assignmentsIn(const Value& table)
    {
        std::vector<Assignment> assignments;
        for (const auto& [path, value] : entriesOf(table)) {
            checkNotStray(path);
            assignments.push_back({path, value});
        }
        return flattened(assignments);
    }

    void readDerived(const Value& table)
    {
        for (const Assignment& given : assignmentsIn(table))
            sweep_.derived.push_back(
                {given.path, within(given.path, [&] { return Text::read(given.value); })});
    }

    void readOrigin(const Value& table)
    {
        sweep_.recorded.emplace();
        readKeys([&] { return keysOf(*sweep_.recorded); }, table);
    }

    /// A path without quotes arrives as tables within tables.
    void collect(Axis& variables, const std::string& parent, const Value& table, const Lines& lines)
    {
        forEachEntry(
            table, lines, [&](const std::string& key, const Value& value, const Lines& at) {
                const std::string path = joinedPath(parent, key);
                if (std::holds_alternative<Value::Table>(value.data) && !isSpan(value)) {
                    collect(variables, path, value, at);
                    return;
                }
                const std::string place = joinedPath("vary", path);
                lines_[folded(place)] = at.line;
                within("vary", [&] { checkNotStray(path); });
                variables.push_back({path, within(place, [&] { return readLevels(value); })});
            });
    }

    void readGrid(const Value& table, const Lines& lines)
    {
        within("vary", [&] { entriesOf(table); });
        Axis variables;
        collect(variables, {}, table, lines);
        for (Variable& variable : variables)
            sweep_.axes.push_back({std::move(variable)});
    }

    /// One table may do without the double brackets.
    std::vector<Axis> readLinked(const Value& value, const Lines& lines)
    {
        const auto* list = std::get_if<Value::List>(&value.data);
        std::vector<Axis> axes;
        std::size_t index = 0;
        for (const Value& table : list ? *list : Value::List{value}) {
            within("together", [&] { entriesOf(table); });
            Axis axis;
            collect(axis, {}, table, list ? lines.of(index++) : lines);
            if (!axis.empty())
                axes.push_back(std::move(axis));
        }
        return axes;
    }

    Sweep& sweep_;
    int& format_;
    std::map<std::string, int>& lines_;
};

} // namespace

LoadedSweep parseSweep(std::string_view toml, const std::string& fileName)
{
    const TomlDocument document = parseToml(toml, fileName);
    LoadedSweep loaded{.source = {.file = fileName}};
    loaded.source.locatingErrors([&] { Reader(loaded).read(document); });
    return loaded;
}

LoadedSweep loadSweep(const std::filesystem::path& file)
{
    return parseSweep(readTomlText(file), file.string());
}

std::string toToml(const Sweep& sweep)
{
    Value::Table document = writeKeys(keysOf(onlyToRead(sweep)));
    document.insert(document.begin(), {"format", Whole::write(fileFormat)});
    std::string text = documentToml(document);

    // By hand, since `documentToml` would give each span a section of its own.
    const auto entry = [](const std::string& path, const Value& value) {
        return fmt::format("{} = {}\n", inlineToml({path}), inlineToml(value));
    };
    if (!sweep.settings.empty())
        text += "\n[set]\n";
    for (const auto& [path, value] : sweep.settings)
        text += entry(path, value);

    std::string grid;
    std::string linked;
    for (const Axis& axis : sweep.axes) {
        const bool isLone = axis.size() == 1 && linked.empty();
        std::string& section = isLone ? grid : linked += "\n[[together]]\n";
        for (const auto& [path, levels] : axis)
            section += entry(path, writeLevels(levels));
    }
    text += (grid.empty() ? "" : "\n[vary]\n") + grid + linked;
    if (!sweep.derived.empty())
        text += "\n[derive]\n";
    for (const auto& [path, formula] : sweep.derived)
        text += entry(path, {formula});
    if (sweep.recorded)
        text += documentToml({{"recorded", {writeKeys(keysOf(onlyToRead(*sweep.recorded)))}}});
    return text;
}

bool isSweepFile(const std::filesystem::path& file)
{
    // Reading a pipe would use it up, and no sweep is as large as a long saved run.
    constexpr std::uintmax_t largest = 1 << 20;
    std::error_code unreadable;
    if (std::filesystem::file_size(file, unreadable) > largest)
        return false;
    try {
        const Value root = parseToml(readTomlText(file), {}).root;
        return std::ranges::any_of(std::array{"scenario", "vary", "together", "replicates"},
                                   [&](const char* key) { return findEntry(root, key); });
    } catch (const InputError&) {
        return false;
    }
}

} // namespace volery
