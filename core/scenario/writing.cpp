#include "volery/scenario/events.h"
#include "volery/scenario/file.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/recorded.h"
#include "volery/scenario/toml_text.h"
#include "volery/scenario/vocabulary.h"

namespace volery {
namespace {

template <typename T>
Value writeItems(const std::vector<T>& list, const Context& context)
{
    Value::List tables;
    ItemId next = 0;
    for (const T& item : list) {
        tables.push_back(writeItem(item, next, context));
        next = item.id + 1;
    }
    return {std::move(tables)};
}

Value writePlot(const Plot& plot)
{
    return {writeKeys(keysOf(onlyToRead(plot)))};
}

Value writeAll(const auto& list, const auto& write)
{
    Value::List tables(list.size());
    std::ranges::transform(list, tables.begin(), write);
    return {std::move(tables)};
}

} // namespace

std::string toToml(const Scenario& scenario)
{
    // Parameters are written as they are held, whichever behaviours are installed.
    const Schemas none;
    Value::Table document = writeKeys(settingKeys(onlyToRead(scenario), none));
    document.insert(document.begin(), {"format", form::Whole::write(fileFormat)});
    if (scenario.recorded)
        document.push_back({"recorded", writeRecorded(*scenario.recorded)});
    for (const ItemKind kind : itemKinds) {
        withList(scenario, kind, [&](const auto& list) {
            document.push_back({std::string(nameOf(kind)), writeItems(list, {scenario, none})});
        });
    }
    document.push_back({"plot", writeAll(scenario.plots, writePlot)});
    document.push_back({"event", writeAll(scenario.events, writeEvent)});
    return documentToml(document);
}

} // namespace volery
