#include "volery/scenario/events.h"

#include "volery/scenario/assignments.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/vocabulary.h"

namespace volery {
namespace {

using Entry = Value::Entry;

/// The one entry of `table` that is among `names`, and its index there.
std::pair<const Entry&, std::size_t> soleEntry(const Value& table,
                                               const std::vector<std::string>& names,
                                               std::string_view passedOver = {})
{
    const Entry* sole = nullptr;
    for (const Entry& entry : entriesOf(table)) {
        if (!passedOver.empty() && folded(entry.key) == passedOver)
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

Edit readInsert(const Value& table, const Context& context)
{
    const auto sole = soleEntry(table, {itemKindNames.begin(), itemKindNames.end()});
    const Entry& entry = sole.first;
    return withList(
        context.scenario, itemKinds[sole.second], [&]<typename T>(const std::vector<T>& list) {
            const ItemId next = list.empty() ? 0 : list.back().id + 1;
            return InsertItem{
                within(entry.key, [&] { return readItem<T>(entry.value, next, context); })};
        });
}

Edit readRemove(const Value& table, const Context& context)
{
    std::vector<std::string> names(itemKindNames.begin(), itemKindNames.end());
    names.emplace_back("agents");
    const auto sole = soleEntry(table, names);
    if (sole.second == itemKinds.size())
        return readAction<RemoveAgents>(table, context);
    const Entry& entry = sole.first;
    const ItemKind kind = itemKinds[sole.second];
    return withList(context.scenario, kind, [&](const auto& list) {
        return RemoveItem{
            kind, within(entry.key, [&] { return itemCalled(list, readLabel(entry.value)).id; })};
    });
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

    Value operator()(const InsertItem& edit) const
    {
        const auto write = [&]<typename T>(const T& item) {
            return Entry{std::string(nameOf(kindOf<T>)), writeItem(item, std::nullopt, context)};
        };
        return {Value::Table{std::visit(write, edit.item)}};
    }

    Value operator()(const RemoveItem& edit) const
    {
        return {Value::Table{Entry{std::string(nameOf(edit.kind)), form::Whole::write(edit.id)}}};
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

Event readEvent(const Value& table, const Scenario& now, const Schemas& schemas)
{
    constexpr std::array readers{readSet, readInsert, readRemove, readAction<ReleaseAgents>,
                                 readRestart};
    const auto sole = soleEntry(table, {"set", "insert", "remove", "release", "restart"}, "step");
    const Entry& entry = sole.first;
    const Context context{now, schemas, true};
    return {readEventStep(table),
            within(entry.key, [&] { return readers[sole.second](entry.value, context); })};
}

Value writeEvent(const Event& event)
{
    // Events refer to items by id, so writing one needs nothing from its scenario.
    static const Scenario any;
    static const Schemas none;
    const Value edit = std::visit(EditWriter{{any, none, true}}, event.edit);
    return {Value::Table{{"step", form::Whole::write(event.step)},
                         {std::string(keyOf(event.edit)), edit}}};
}

std::string_view keyOf(const Edit& edit)
{
    constexpr std::array<std::string_view, std::variant_size_v<Edit>> keys{
        "set", "insert", "remove", "release", "remove", "restart"};
    return keys[edit.index()];
}

} // namespace volery
