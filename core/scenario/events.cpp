#include "volery/scenario/events.h"

#include "volery/scenario/assignments.h"
#include "volery/scenario/item_index.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/vocabulary.h"

#include <span>

namespace volery {
namespace {

using Entry = Value::Entry;

constexpr std::array<std::string_view, 3> originNames{"scenario", "edit", "pointer"};
constexpr form::Choice<Event::Origin> originForm{originNames};

/// The one entry of `table` that is among `names`, and its index there.
std::pair<const Entry&, std::size_t> soleEntry(const Value& table,
                                               const std::vector<std::string>& names,
                                               const std::vector<std::string>& passedOver = {})
{
    const Entry* sole = nullptr;
    for (const Entry& entry : entriesOf(table)) {
        if (findSpelled(passedOver, entry.key) != passedOver.end())
            continue;
        if (findSpelled(names, entry.key) == names.end())
            throw unknownName("key", entry.key, names, entry.key);
        if (sole)
            throw Refusal("an event makes one change, so this needs an [[event]] of its own.",
                          entry.key);
        sole = &entry;
    }
    if (!sole)
        throw Refusal("needs one of " + listed(names, "or") + '.');
    return {*sole, findSpelled(names, sole->key) - names.begin()};
}

template <typename Action>
Edit readAction(const Value& table, const Context& context)
{
    Action action;
    readKeys([&] { return keysOf(action, context); }, table);
    return action;
}

Edit readSet(const Value& table, const Context& /*context*/)
{
    std::vector<Assignment> assignments;
    for (const auto& [path, value] : entriesOf(table))
        assignments.push_back({path, value});
    return SetValues{flattened(assignments)};
}

/// One table stands for a list of one.
std::span<const Value> tablesOf(const Value& value)
{
    const auto* list = std::get_if<Value::List>(&value.data);
    return list ? std::span(*list) : std::span(&value, 1);
}

Value oneOrList(Value::List tables)
{
    return tables.size() == 1 ? std::move(tables.front()) : Value{std::move(tables)};
}

Edit readInsert(const Value& value, const Context& context)
{
    // Each item takes the next id, and may refer to the groups before it.
    std::map<ItemKind, ItemId> highestIds;
    std::optional<Scenario> growing;
    InsertItems edit;
    const std::span<const Value> tables = tablesOf(value);
    for (const Value& table : tables) {
        const auto sole = soleEntry(table, {itemKindNames.begin(), itemKindNames.end()});
        const Entry& entry = sole.first;
        const Context now = growing ? Context{*growing, context.schemas, true} : context;
        withList(
            context.scenario, itemKinds[sole.second], [&]<typename T>(const std::vector<T>& list) {
                ItemId& highest = highestIds.emplace(kindOf<T>, list.empty() ? -1 : list.back().id)
                                      .first->second;
                T item
                    = within(entry.key, [&] { return readItem<T>(entry.value, highest + 1, now); });
                highest = std::max(highest, item.id);
                edit.items.emplace_back(item);
                if (kindOf<T> == ItemKind::Group && &table != &tables.back()) {
                    if (!growing)
                        growing = context.scenario;
                    enlist(*growing, std::move(item));
                }
            });
    }
    return edit;
}

Edit readRemove(const Value& value, const Context& context)
{
    const std::span<const Value> tables = tablesOf(value);
    std::vector<std::string> names(itemKindNames.begin(), itemKindNames.end());
    if (tables.size() == 1)
        names.emplace_back("agents");

    RemoveItems edit;
    for (const Value& table : tables) {
        const auto sole = soleEntry(table, names);
        if (sole.second == itemKinds.size())
            return readAction<RemoveAgents>(table, context);
        const Entry& entry = sole.first;
        const ItemKind kind = itemKinds[sole.second];
        withList(context.scenario, kind, [&](const auto& list) {
            within(entry.key, [&] {
                const std::string label
                    = quickLabel(context.index, context.scenario, kind, readLabel(entry.value));
                edit.items.push_back({kind, itemCalled(list, label).id});
            });
        });
    }
    return edit;
}

Edit readRestart(const Value& value, const Context& context)
{
    if (value == Value{false})
        throw wrongValue("true or a table", value);
    return value == Value{true} ? Restart{} : readAction<Restart>(value, context);
}

struct EditWriter {
    Context context;

    Value operator()(const SetValues& edit) const
    {
        if (edit.models)
            throw Refusal("a change of models cannot be written to a file.", "event");
        // A table holds each key once, and of two assignments the later counts.
        std::map<std::string, const Assignment*> latest;
        for (const Assignment& assignment : edit.assignments)
            latest[folded(assignment.path)] = &assignment;
        Value::Table table;
        for (const Assignment& assignment : edit.assignments) {
            if (latest[folded(assignment.path)] == &assignment)
                table.push_back({assignment.path, assignment.value});
        }
        return {std::move(table)};
    }

    Value operator()(const InsertItems& edit) const
    {
        const auto write = [&]<typename T>(const T& item) {
            return Entry{std::string(nameOf(kindOf<T>)), writeItem(item, std::nullopt, context)};
        };
        Value::List tables;
        for (const Item& item : edit.items)
            tables.push_back({Value::Table{std::visit(write, item)}});
        return oneOrList(std::move(tables));
    }

    Value operator()(const RemoveItems& edit) const
    {
        Value::List tables;
        for (const auto& [kind, id] : edit.items)
            tables.push_back(
                {Value::Table{Entry{std::string(nameOf(kind)), form::Whole::write(id)}}});
        return oneOrList(std::move(tables));
    }

    Value operator()(const auto& action) const
    {
        Value::Table table = writeKeys(keysOf(onlyToRead(action), context));
        return table.empty() ? Value{true} : Value{std::move(table)};
    }
};

} // namespace

std::int64_t readEventStep(const Value& table)
{
    std::int64_t step = 0;
    const Value* given = findEntry(table, "step");
    const Key key = requiredKey("step", step, form::Whole{limits::wholeNumber});
    within(key.name, [&] { key.set(given ? *given : Value{}); });
    return step;
}

Event readEvent(const Value& table, const Scenario& now, const Schemas& schemas, ItemIndex* index)
{
    constexpr std::array readers{readSet, readInsert, readRemove, readAction<ReleaseAgents>,
                                 readRestart};
    const auto sole
        = soleEntry(table, {"set", "insert", "remove", "release", "restart"}, {"step", "origin"});
    const Entry& entry = sole.first;
    const Context context{now, schemas, true, index};
    Event event{readEventStep(table),
                within(entry.key, [&] { return readers[sole.second](entry.value, context); })};
    if (const Value* origin = findEntry(table, "origin"))
        event.origin = within("origin", [&] { return originForm.read(*origin); });
    return event;
}

Value writeEvent(const Event& event)
{
    // Events refer to items by id, so writing one needs nothing from its scenario.
    static const Scenario any;
    static const Schemas none;
    const Value edit = std::visit(EditWriter{{any, none, true}}, event.edit);
    Value::Table table{{"step", form::Whole::write(event.step)}};
    if (event.origin != Event::Origin::Scenario)
        table.push_back({"origin", originForm.write(event.origin)});
    table.push_back({std::string(keyOf(event.edit)), edit});
    return {std::move(table)};
}

std::string_view keyOf(const Edit& edit)
{
    constexpr std::array<std::string_view, std::variant_size_v<Edit>> keys{
        "set", "insert", "remove", "release", "remove", "restart"};
    return keys[edit.index()];
}

} // namespace volery
