// The half of file.h that reads.

#include "volery/base/progress.h"
#include "volery/scenario/checks.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/events.h"
#include "volery/scenario/file.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/long_toml.h"
#include "volery/scenario/migration.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/toml_file.h"
#include "volery/scenario/toml_parser.h"
#include "volery/scenario/vocabulary.h"
#include "volery/scenario/warnings.h"

#include <fmt/core.h>

#include <set>

namespace volery {
namespace {

/// One table of a list such as [[wall]].
struct Section {
    const Value* table;
    const Lines* lines;
};

/// What to call an item in messages before it has been read.
std::string provisionalLabel(const Value& table, ItemId id)
{
    for (const std::string_view key : {"name", "id"}) {
        const Value* given = findEntry(table, key);
        if (const auto* name = given ? std::get_if<std::string>(&given->data) : nullptr;
            name && !name->empty())
            return *name;
        if (const auto* number = given ? std::get_if<double>(&given->data) : nullptr)
            return fmt::format("{}", *number);
    }
    return std::to_string(id);
}

template <typename T>
void nameTheUnnamed(std::vector<T>& list)
{
    std::set<std::string> taken;
    for (const T& item : list)
        taken.insert(folded(item.name));
    for (T& item : list) {
        for (ItemId number = item.id; item.name.empty(); ++number) {
            const std::string name = kindOf<T> == ItemKind::Group && list.size() == 1
                                       ? "all"
                                       : numberedName(kindOf<T>, number);
            if (taken.insert(name).second)
                item.name = name;
        }
    }
}

class Reader {
public:
    Reader(const TomlDocument& document, const Schemas& schemas, LoadedScenario& loaded)
        : document_(document)
        , schemas_(schemas)
        , scenario_(loaded.scenario)
        , source_(loaded.source)
    {
    }

    void read()
    {
        readSetUp();
        readEvents();
    }

    void readSetUp()
    {
        readSettings();
        readProvenance();
        for (const ItemKind kind : itemKinds)
            withList(scenario_, kind, [&](auto& list) { readItems(list); });
        readPlots();
        checkSetUp(scenario_, schemas_);
    }

private:
    /// Parts on the same line as their parent need no entry: `locate` falls back on the parent's.
    void noteLines(const std::string& path, const Value& value, const Lines& lines)
    {
        source_.lines[folded(path)] = lines.line;
        const auto* table = std::get_if<Value::Table>(&value.data);
        for (std::size_t index = 0; index < lines.parts.size(); ++index) {
            noteLines(joinedPath(path, table ? (*table)[index].key : std::to_string(index)),
                      table ? (*table)[index].value : form::elementsOf(value)[index],
                      lines.parts[index]);
        }
    }

    void noteLines(const std::string& path, const Section& section)
    {
        noteLines(path, *section.table, *section.lines);
    }

    std::vector<Section> sections(std::string_view name) const
    {
        const Value::Table& entries = entriesOf(document_.root);
        const auto entry = findSpelled(entries, name, &Value::Entry::key);
        if (entry == entries.end())
            return {};
        const auto* list = std::get_if<Value::List>(&entry->value.data);
        const auto isTable = [](const Value& value) {
            return isEmpty(value) || std::holds_alternative<Value::Table>(value.data);
        };
        if (!list || !std::ranges::all_of(*list, isTable))
            throw Refusal(fmt::format("must be a list of tables: write [[{}]] above each.", name),
                          std::string(name));
        const Lines& lines = document_.lines.of(entry - entries.begin());
        std::vector<Section> found;
        found.reserve(list->size());
        for (std::size_t index = 0; index < list->size(); ++index)
            found.push_back({&(*list)[index], &lines.of(index)});
        return found;
    }

    void readSettings()
    {
        std::vector<std::string> others(itemKindNames.begin(), itemKindNames.end());
        others.insert(others.end(), {"event", "plot", "format", "recorded"});
        const Value::Table& entries = entriesOf(document_.root);
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const auto& [key, value] = entries[index];
            const Lines& lines = document_.lines.of(index);
            // The tables of a list are noted as they are read, by name.
            const bool isSetting = findSpelled(others, key) == others.end();
            noteLines(key, value, isSetting ? lines : Lines{lines.line});
        }
        format_ = checkFormat(document_.root);
        readKeys([&] { return settingKeys(scenario_, schemas_); }, document_.root, others);
        migrateSettings(scenario_, document_.root, format_);
    }

    void readProvenance()
    {
        const Value::Table& entries = entriesOf(document_.root);
        const auto entry = findSpelled(entries, "recorded", &Value::Entry::key);
        if (entry == entries.end() || isEmpty(entry->value))
            return;
        noteLines("recorded", entry->value, document_.lines.of(entry - entries.begin()));
        Provenance& provenance = scenario_.recorded.emplace();
        within("recorded", [&] { readKeys([&] { return keysOf(provenance); }, entry->value); });
    }

    template <typename T>
    void readItems(std::vector<T>& list)
    {
        const std::vector<Section> tables = sections(nameOf(kindOf<T>));
        if (tables.empty())
            return;
        std::vector<T> items;
        ItemId next = 0;
        for (const Section& section : tables) {
            reportProgress("Reading items", items.size(), tables.size());
            const std::string path
                = joinedPath(nameOf(kindOf<T>), provisionalLabel(*section.table, next));
            noteLines(path, section);
            items.push_back(within(path, [&] {
                return readItem<T>(*section.table, next,
                                   {.scenario = scenario_, .schemas = schemas_, .index = &index_});
            }));
            next = std::max(next, items.back().id + 1);
        }
        if constexpr (needsName<T>) {
            nameTheUnnamed(items);
            for (std::size_t index = 0; index < items.size(); ++index)
                noteLines(pathOf(items[index]), tables[index]);
        }
        std::ranges::sort(items, {}, &T::id);
        list = std::move(items);
        checkList(scenario_, kindOf<T>);
    }

    void readPlots()
    {
        for (const Section& section : sections("plot")) {
            const std::string path = fmt::format("plot.{}", scenario_.plots.size());
            Plot& plot = scenario_.plots.emplace_back();
            noteLines(path, section);
            within(path, [&] { readKeys([&] { return keysOf(plot); }, *section.table); });
        }
    }

    /// In the order in which they happen.
    std::vector<Section> eventSections()
    {
        std::vector<Section> tables = sections("event");
        std::multimap<std::int64_t, Section> byStep;
        for (const Section& section : tables) {
            try {
                byStep.emplace(readEventStep(*section.table), section);
            } catch (const Refusal& refusal) {
                noteLines("event", section);
                throw refusal.under("event");
            }
        }
        std::ranges::transform(byStep, tables.begin(), [](const auto& at) { return at.second; });
        return tables;
    }

    void readEvents()
    {
        DryRun dryRun(scenario_, schemas_);
        const std::vector<Section> tables = eventSections();
        for (const Section& section : tables) {
            reportProgress("Reading events", scenario_.events.size(), tables.size());
            const std::string path = fmt::format("event.{}", scenario_.events.size());
            noteLines(path, section);
            Event& event = scenario_.events.emplace_back(within(path, [&] {
                return readEvent(*section.table, dryRun.now(), schemas_, &dryRun.index());
            }));
            migrateAssignments(assignmentsOf(event.edit), format_);
            if (const auto* insertion = std::get_if<InsertItems>(&event.edit)) {
                for (const Item& item : insertion->items) {
                    if (const auto* ramp = std::get_if<Ramp>(&item))
                        source_.lines.emplace(pathOf(*ramp), section.lines->line);
                }
            }
            dryRun.play(event);
        }
        dryRun.finish();
    }

    const TomlDocument& document_;
    const Schemas& schemas_;
    Scenario& scenario_;
    Source& source_;
    int format_ = fileFormat;
    ItemIndex index_; ///< Items refer only to lists that have been read in full.
};

} // namespace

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

LoadedScenario parseScenario(std::string_view toml, const std::string& fileName,
                             const Schemas& schemas)
{
    const TomlDocument document = parseLongToml(toml, fileName);
    LoadedScenario loaded{.source = {.file = fileName}};
    loaded.source.locatingErrors([&] { Reader(document, schemas, loaded).read(); });
    loaded.warnings = warningsAbout(loaded.scenario, schemas, loaded.source);
    return loaded;
}

Scenario parseScenarioInForce(std::string_view toml, const std::string& fileName,
                              const Schemas& schemas)
{
    const TomlDocument document = parseToml(toml, fileName);
    LoadedScenario loaded{.source = {.file = fileName}};
    loaded.source.locatingErrors([&] { Reader(document, schemas, loaded).readSetUp(); });
    return std::move(loaded.scenario);
}

} // namespace volery
