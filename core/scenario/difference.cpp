#include "volery/scenario/difference.h"

#include "volery/scenario/editing.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/vocabulary.h"

namespace volery {
namespace {

/// Empty for a default, so that setting it leaves the key unset.
Value statedValue(const Key& key)
{
    return key.stated ? key.get() : Value{};
}

void compareKeys(const Keys& from, const Keys& to, const std::string& path, SetValues& edit)
{
    // A shape of another kind starts blank, so it needs all of its keys.
    const auto oldKind = std::ranges::find_if(from, &Key::decisive);
    const bool isNewKind = oldKind != from.end()
                        && oldKind->get() != std::ranges::find_if(to, &Key::decisive)->get();
    for (const Key& key : to) {
        if (key.derived || key.name == "view" || key.name == "video")
            continue;
        const auto old = std::ranges::find(from, key.name, &Key::name);
        if (key.parts && key.name != "region")
            compareKeys(old->parts(), key.parts(), joinedPath(path, key.name), edit);
        else if (Value value = statedValue(key); isNewKind || value != statedValue(*old))
            edit.assignments.push_back({joinedPath(path, key.name), std::move(value)});
    }
}

template <typename T>
void compareItems(const T& from, const Context& before, const T& to, const Context& after,
                  SetValues& edit)
{
    if (from != to)
        compareKeys(keysOf(onlyToRead(from), before), keysOf(onlyToRead(to), after),
                    joinedPath(nameOf(kindOf<T>), std::to_string(to.id)), edit);
}

class Difference {
public:
    Difference(const Scenario& from, const Scenario& to, const Schemas& schemas)
        : from_(from)
        , to_(to)
        , schemas_(schemas)
    {
    }

    /// Markers and zones refer to groups, so groups come first and go last.
    Edits edits()
    {
        remove<Wall, Marker, Zone>();
        insert<Group>();
        set();
        remove<Group>();
        insert<Wall, Marker, Zone>();
        if (!from_.ramps.empty() || !to_.ramps.empty())
            mendRamps();
        return std::move(edits_);
    }

private:
    template <typename... T>
    void remove()
    {
        RemoveItems edit;
        const auto collect = [&]<typename One>(const std::vector<One>& list) {
            for (const One& item : list) {
                if (!findItem(listOf<One>(to_), item.id))
                    edit.items.push_back({kindOf<One>, item.id});
            }
        };
        (collect(listOf<T>(from_)), ...);
        if (!edit.items.empty())
            edits_.emplace_back(std::move(edit));
    }

    template <typename... T>
    void insert()
    {
        InsertItems edit;
        const auto collect = [&]<typename One>(const std::vector<One>& list) {
            for (const One& item : list) {
                if (!findItem(listOf<One>(from_), item.id))
                    edit.items.emplace_back(item);
            }
        };
        (collect(listOf<T>(to_)), ...);
        if (!edit.items.empty())
            edits_.emplace_back(std::move(edit));
    }

    void set()
    {
        SetValues edit;
        compareKeys(settingKeys(onlyToRead(from_), schemas_),
                    settingKeys(onlyToRead(to_), schemas_), {}, edit);
        const auto collect = [&]<typename T>(const std::vector<T>& list) {
            for (const T& item : list) {
                if (const T* old = findItem(listOf<T>(from_), item.id))
                    compareItems(*old, {from_, schemas_}, item, {to_, schemas_}, edit);
            }
        };
        collect(to_.groups);
        collect(to_.walls);
        collect(to_.markers);
        collect(to_.zones);
        if (!edit.assignments.empty())
            edits_.emplace_back(std::move(edit));
    }

    /// The other edits end some ramps and rename others, so they are tried out first.
    void mendRamps()
    {
        Scenario trial = from_;
        for (const Edit& edit : edits_)
            applyEdit(trial, schemas_, edit);
        RemoveItems removal;
        InsertItems insertion;
        for (const Ramp& ramp : trial.ramps) {
            if (std::ranges::count(to_.ramps, ramp) == 0)
                removal.items.push_back({ItemKind::Ramp, ramp.id});
        }
        for (const Ramp& ramp : to_.ramps) {
            if (std::ranges::count(trial.ramps, ramp) == 0)
                insertion.items.emplace_back(ramp);
        }
        if (!removal.items.empty())
            edits_.emplace_back(std::move(removal));
        if (!insertion.items.empty())
            edits_.emplace_back(std::move(insertion));
    }

    const Scenario& from_;
    const Scenario& to_;
    const Schemas& schemas_;
    Edits edits_;
};

} // namespace

Edits editsBetween(const Scenario& from, const Scenario& to, const Schemas& schemas)
{
    return Difference(from, to, schemas).edits();
}

SetValues replacing(const std::vector<Item>& items, const Scenario& scenario,
                    const Schemas& schemas)
{
    const Context context{scenario, schemas};
    SetValues edit;
    const auto compare = [&]<typename T>(const T& item) {
        compareItems(itemWithId(listOf<T>(scenario), item.id), context, item, context, edit);
    };
    for (const Item& item : items)
        std::visit(compare, item);
    return edit;
}

ViewSettings followedView(ViewSettings view, const ViewSettings& before, const ViewSettings& after)
{
    const auto follow = [&](auto... settings) {
        const auto copy = [&](auto setting) {
            if (after.*setting != before.*setting)
                view.*setting = after.*setting;
        };
        (copy(settings), ...);
    };
    using Of = ViewSettings;
    follow(&Of::colourBy, &Of::centre, &Of::width, &Of::follow, &Of::followAgent, &Of::azimuth,
           &Of::elevation, &Of::fromAbove, &Of::showAgents, &Of::agentSize, &Of::tailSteps,
           &Of::showFields, &Of::fieldMaximum, &Of::inspectAgent, &Of::showPerception,
           &Of::showVectors, &Of::showOccupancy, &Of::speed);
    return view;
}

} // namespace volery
