#include "volery/scenario/place.h"

#include "volery/base/quoting.h"
#include "volery/scenario/item_index.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

using Words = std::span<const std::string_view>;

Value& elementAt(Value& whole, const std::vector<std::size_t>& indices)
{
    Value* element = &whole;
    for (const std::size_t index : indices) {
        auto* list = std::get_if<Value::List>(&element->data);
        if (!list || index >= list->size())
            throw Refusal("is replaced as a whole and changed in a part that it no longer has.");
        element = &(*list)[index];
    }
    return *element;
}

/// The keys of the current behaviour's parameters, if `keys` has a table for them.
Keys bareParameters(const Keys& keys, const std::string& behaviour)
{
    const auto parameters = std::ranges::find(keys, "parameters", &Key::name);
    if (parameters == keys.end() || !parameters->parts)
        return {};
    const Keys tables = parameters->parts();
    const auto table = std::ranges::find(tables, behaviour, &Key::name);
    return table == tables.end() ? Keys{} : table->parts();
}

/// Moves `place` on to the one of `keys` called `word`.
void enterKey(Place& place, Keys keys, std::string_view word, const std::string& behaviour)
{
    std::string& path = place.target.path;
    auto key = findSpelled(keys, word, &Key::name);
    if (key == keys.end()) {
        const auto ownKeys = std::ssize(keys);
        Keys parameters = bareParameters(keys, behaviour);
        keys = concatenated(std::move(keys), std::move(parameters));
        key = findSpelled(keys, word, &Key::name);
        if (key == keys.end()) {
            std::vector<std::string> names = namesIn(keys);
            if (place.path().empty())
                names.insert(names.begin() + ownKeys, itemKindNames.begin(), itemKindNames.end());
            throw unknownName("key", word, names, joinedPath(place.path(), word));
        }
        path = joinedPath(path, "parameters." + behaviour);
    }
    path = joinedPath(path, key->name);
    place.key = std::move(*key);
}

/// Moves `place` on to the element of `value` called `word`, and returns that.
const Value& enterElement(Place& place, const Value& value, std::string_view word)
{
    const auto* list = std::get_if<Value::List>(&value.data);
    if (!list || list->empty())
        throw Refusal(fmt::format("{}, so it has no part \"{}\".",
                                  list || isEmpty(value) ? "is not set" : "is a single value",
                                  word),
                      place.path());
    const bool ofNumbers = std::holds_alternative<double>(list->front().data);
    const Words names = form::componentNames(ofNumbers ? list->size() : 0);
    const auto name = findSpelled(names, word);
    const std::size_t index
        = name != names.end() ? name - names.begin() : asIndex(word).value_or(list->size());
    if (index >= list->size()) {
        const auto allowed = names.empty() ? std::vector{fmt::format("0 to {}", list->size() - 1)}
                                           : std::vector<std::string>(names.begin(), names.end());
        throw unknownName("part", word, allowed, place.path());
    }
    place.indices.push_back(index);
    place.target.path = joinedPath(place.target.path, names.empty() ? std::to_string(index)
                                                                    : std::string(names[index]));
    return (*list)[index];
}

Place follow(Place place, Keys keys, Words words, const std::string& behaviour)
{
    if (words.empty())
        throw Refusal(fmt::format("is not one value. Add {}.", listed(namesIn(keys), "or")),
                      place.path());
    enterKey(place, std::move(keys), words.front(), behaviour);
    for (words = words.subspan(1); !words.empty() && place.key.parts; words = words.subspan(1))
        enterKey(place, place.key.parts(), words.front(), behaviour);
    place.keyPath = place.path();
    if (!words.empty()) {
        const Value whole = place.key.get();
        const Value* element = &whole;
        for (const std::string_view word : words)
            element = &enterElement(place, *element, word);
    }
    return place;
}

/// Quotes round a name are dropped, unless an item has them in its name.
std::string labelInPath(const Scenario& scenario, ItemKind kind, std::string_view word,
                        ItemIndex* index)
{
    const std::string bare = unquoted(word);
    const auto isTaken = [&] {
        if (index)
            return index->countCalled(scenario, kind, word) > 0;
        return withList(scenario, kind,
                        [&](const auto& list) { return findCalled(list, word) != nullptr; });
    };
    return quickLabel(index, scenario, kind, bare == word || isTaken() ? word : bare);
}

} // namespace

bool Target::covers(const Target& other) const
{
    return item == other.item && (other.path == path || other.path.starts_with(path + '.'));
}

bool Target::hasItem(const Scenario& scenario) const
{
    return !item || contains(scenario, *item);
}

std::string Target::fullPath(const Scenario& scenario) const
{
    if (!item)
        return path;
    return withList(scenario, item->kind, [&](const auto& list) {
        return joinedPath(pathOf(itemWithId(list, item->id)), path);
    });
}

form::Numeric Place::numeric() const
{
    if (indices.empty())
        return key.numeric;
    return std::holds_alternative<double>(get().data) ? form::Numeric::Real : form::Numeric::No;
}

Value Place::get() const
{
    Value whole = key.get();
    return std::move(elementAt(whole, indices));
}

void Place::set(const Value& value) const
{
    within(keyPath, [&] {
        if (indices.empty()) {
            key.set(value);
            return;
        }
        Value whole = key.get();
        elementAt(whole, indices) = value;
        key.set(whole);
    });
}

Place findPlace(Scenario& scenario, const Schemas& schemas, std::string_view path, ItemIndex* index)
{
    const std::vector<std::string_view> words = split(path, '.');
    const auto kindName = findSpelled(itemKindNames, words.front());
    if (kindName == itemKindNames.end())
        return follow({}, settingKeys(scenario, schemas), words, scenario.behaviour);
    if (words.size() == 1)
        throw Refusal(fmt::format("is not one value. Write {}.NAME.KEY.", *kindName),
                      std::string(path));

    const ItemKind kind = itemKinds[kindName - itemKindNames.begin()];
    return withList(scenario, kind, [&](auto& list) {
        auto& item = within(
            path, [&]() -> auto& {
                return itemCalled(list, labelInPath(scenario, kind, words[1], index));
            });
        return follow({.target = {ItemReference{kind, item.id}}, .itemPath = pathOf(item)},
                      keysOf(item, {.scenario = scenario, .schemas = schemas, .index = index}),
                      Words(words).subspan(2), scenario.behaviour);
    });
}

std::optional<ItemReference> itemInPath(const Scenario& scenario, std::string_view path,
                                        ItemIndex* index)
{
    const std::vector<std::string_view> words = split(path, '.');
    const auto kindName = findSpelled(itemKindNames, words.front());
    if (kindName == itemKindNames.end() || words.size() == 1)
        return std::nullopt;
    const ItemKind kind = itemKinds[kindName - itemKindNames.begin()];
    return withList(scenario, kind, [&](const auto& list) {
        const auto* item = findCalled(list, labelInPath(scenario, kind, words[1], index));
        return item ? std::optional(ItemReference{kind, item->id}) : std::nullopt;
    });
}

} // namespace volery
