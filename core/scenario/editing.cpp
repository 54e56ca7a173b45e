#include "volery/scenario/editing.h"

#include "volery/scenario/assignments.h"
#include "volery/scenario/change.h"
#include "volery/scenario/checks.h"
#include "volery/scenario/events.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// Some values decide what other paths mean, so an edit sets them first.
enum class Pass { Frame, Shape, Rest };

Pass passOf(const Assignment& assignment)
{
    const std::string path = folded(assignment.path);
    if (path == "behaviour" || path == "world.size" || path.ends_with(".region"))
        return Pass::Frame;
    return path.ends_with(".shape") ? Pass::Shape : Pass::Rest;
}

class ScenarioEditor {
public:
    ScenarioEditor(Scenario& scenario, const Schemas& schemas, ItemIndex& index)
        : scenario_(scenario)
        , schemas_(schemas)
        , index_(index)
    {
    }

    /// What the edit has inserted, or set a value of.
    std::set<Owner> owners;

    void operator()(const SetValues& edit)
    {
        if (edit.models) {
            setWithModels(*edit.models, edit.assignments);
            return;
        }
        const std::vector<Assignment> assignments = flattened(edit.assignments);
        const std::map<ItemId, Target> ramped = rampsReachedBy(assignments);
        Change::attempt(scenario_, schemas_, index_, [&](Change& change) {
            for (const Pass pass : {Pass::Frame, Pass::Shape, Pass::Rest})
                assign(assignments, pass, change);
            std::ranges::for_each(newShapes_, [&](const Target& shape) { checkComplete(shape); });
        });
        updateRamps(ramped);
    }

    void operator()(const InsertItems& edit)
    {
        std::vector<ItemReference> inserted;
        inserted.reserve(edit.items.size());
        try {
            for (const Item& item : edit.items)
                std::visit([&](const auto& one) { insert(one, inserted); }, item);
            owners.insert(inserted.begin(), inserted.end());
            for (const Owner& item : owners)
                withList(scenario_, item->kind,
                         [&](auto& list) { nameIfNeeded(itemWithId(list, item->id)); });
            for (const ItemReference& item : inserted)
                checkName(scenario_, item, index_);
            if (std::ranges::count(inserted, ItemKind::Wall, &ItemReference::kind) > 0)
                checkWallVertices(scenario_, index_);
            if (std::ranges::count(inserted, ItemKind::Group, &ItemReference::kind) > 0)
                checkSettings(scenario_, schemas_);
            for (const ItemReference& item : inserted) {
                checkItem(scenario_, item);
                if (item.kind == ItemKind::Group)
                    checkParameters(scenario_, &itemWithId(scenario_.groups, item.id), schemas_);
            }
        } catch (...) {
            std::ranges::reverse(inserted);
            for (const ItemReference& item : inserted)
                withList(scenario_, item.kind,
                         [&](auto& list) { list.erase(positionOf(list, item.id)); });
            index_ = {};
            throw;
        }
    }

    void operator()(const RemoveItems& edit)
    {
        std::set<ItemReference> gone;
        for (const ItemReference& item : edit.items) {
            withList(scenario_, item.kind,
                     [&](const auto& list) { checkRemovable(list, item.id, gone); });
            gone.insert(item);
            for (const ItemId ramp : index_.rampsOn(scenario_, item))
                gone.insert({ItemKind::Ramp, ramp});
        }
        erase(gone);
    }

    /// An action on the agents is only checked.
    void operator()(auto action) const
    {
        within(keyOf(action), [&] {
            recheckKeys(keysOf(action, context()));
            if constexpr (requires { action.region; })
                checkRegion(action.region, scenario_.world);
        });
    }

private:
    Context context() const
    {
        return {.scenario = scenario_, .schemas = schemas_, .index = &index_};
    }
    Place find(std::string_view path) const
    {
        return findPlace(scenario_, schemas_, path, &index_);
    }

    /// New models can change what any parameter means, so all is checked again, on a copy.
    void setWithModels(const std::vector<Model>& models, const std::vector<Assignment>& assignments)
    {
        Scenario draft = scenario_;
        draft.models = models;
        dropUndeclaredParameters(draft, schemas_);
        std::erase_if(draft.ramps,
                      [&](const Ramp& ramp) { return !namesValue(draft, schemas_, ramp.path); });
        ItemIndex index;
        owners = applyEdit(draft, schemas_, SetValues{assignments}, index);
        owners.insert(std::nullopt);
        scenario_ = validatedSetUp(std::move(draft), schemas_);
        index_ = {};
    }

    void assign(const std::vector<Assignment>& assignments, Pass pass, Change& change)
    {
        // All are found before any is set, so that a path may use a name that the edit changes.
        std::vector<std::pair<Place, const Value*>> places;
        for (const Assignment& assignment : assignments) {
            if (passOf(assignment) == pass)
                places.emplace_back(find(assignment.path), &assignment.value);
        }
        for (const auto& [place, value] : places) {
            const Value kind = place.key.decisive ? place.get() : Value{};
            change.set(place, *value);
            if (place.key.decisive && (isEmpty(kind) || place.get() != kind))
                newShapes_.push_back(place.target);
            assigned_.emplace(place.target.item, place.target);
            owners.insert(place.target.item);
        }
    }

    bool isAssigned(const Target& target) const
    {
        const auto [first, last] = assigned_.equal_range(target.item);
        return std::any_of(first, last, [&](const auto& set) { return set.second.covers(target); });
    }

    /// A shape of another kind starts blank, so the same edit must give its measurements.
    void checkComplete(const Target& kind) const
    {
        const bool isRegion = kind.path != "shape";
        const Keys keys = withList(scenario_, kind.item->kind, [&](auto& list) {
            return keysOf(itemWithId(list, kind.item->id), context());
        });
        const auto region = std::ranges::find(keys, "region", &Key::name);
        for (const Key& key : isRegion ? region->parts() : keys) {
            const Target needed{kind.item, joinedPath(isRegion ? "region" : "", key.name)};
            if (key.required && !isAssigned(needed))
                throw Refusal("must be set together with the new shape.",
                              needed.fullPath(scenario_));
        }
    }

    /// The targets, by id, of the ramps that the assignments could end or rename.
    std::map<ItemId, Target> rampsReachedBy(const std::vector<Assignment>& assignments) const
    {
        std::set<Owner> reached;
        bool reachesAll = false;
        for (const Assignment& assignment : assignments) {
            reached.insert(itemInPath(scenario_, assignment.path, &index_));
            // These decide which paths exist within the items.
            const std::string path = folded(assignment.path);
            reachesAll
                = reachesAll || path == "behaviour" || path == "world" || path == "world.size";
        }
        std::map<ItemId, Target> targets;
        const auto add
            = [&](ItemId id) { targets[id] = find(itemWithId(scenario_.ramps, id).path).target; };
        for (std::size_t ramp = 0; reachesAll && ramp < scenario_.ramps.size(); ++ramp)
            add(scenario_.ramps[ramp].id);
        for (const Owner& owner : reached) {
            if (owner && owner->kind == ItemKind::Ramp)
                add(owner->id);
            std::ranges::for_each(index_.rampsOn(scenario_, owner), add);
        }
        return targets;
    }

    /// Ramps follow a renamed item, and end when their value is set or ceases to exist.
    void updateRamps(const std::map<ItemId, Target>& before)
    {
        std::set<ItemReference> ended;
        for (const auto& [id, target] : before) {
            const ItemReference reference{ItemKind::Ramp, id};
            Ramp& ramp = itemWithId(scenario_.ramps, id);
            const bool redirected = isAssigned({reference, "parameter"});
            if (!redirected)
                ramp.path = target.fullPath(scenario_);
            if ((!redirected && isAssigned(target))
                || !namesValue(scenario_, schemas_, ramp.path, &index_))
                ended.insert(reference);
            else
                index_.update(scenario_, reference);
        }
        erase(ended);
    }

    void erase(const std::set<ItemReference>& items)
    {
        std::map<ItemKind, std::vector<ItemId>> byKind;
        for (const ItemReference& item : items)
            byKind[item.kind].push_back(item.id);
        for (const auto& ofKind : byKind) {
            const std::vector<ItemId>& ids = ofKind.second;
            const auto isGone
                = [&](const auto& item) { return std::ranges::binary_search(ids, item.id); };
            // Those before the first are not looked at, so removing a new item is quick.
            withList(scenario_, ofKind.first, [&](auto& list) {
                list.erase(std::remove_if(positionOf(list, ids.front()), list.end(), isGone),
                           list.end());
            });
        }
        for (const ItemReference& item : items)
            index_.update(scenario_, item);
    }

    template <typename T>
    void insert(T item, std::vector<ItemReference>& inserted)
    {
        within(pathOf(item), [&] { recheckKeys(keysOf(item, context())); });
        const ItemReference reference{kindOf<T>, item.id};
        const bool hasWrongId = item.id < 0 || item.id > limits::itemId.max
                             || findItem(listOf<T>(scenario_), item.id);
        enlist(scenario_, std::move(item));
        inserted.push_back(reference);
        if (hasWrongId)
            checkList(scenario_, reference.kind);
        index_.update(scenario_, reference);
    }

    template <typename T>
    void nameIfNeeded(T& item)
    {
        if constexpr (needsName<T>) {
            for (ItemId number = item.id; item.name.empty(); ++number) {
                const std::string name = numberedName(kindOf<T>, number);
                if (index_.countCalled(scenario_, kindOf<T>, name) == 0)
                    item.name = name;
            }
            index_.update(scenario_, {kindOf<T>, item.id});
        }
    }

    /// `gone` has what the same edit removes before it.
    template <typename T>
    void checkRemovable(const std::vector<T>& list, ItemId id,
                        const std::set<ItemReference>& gone) const
    {
        const T& item = itemWithId(list, id);
        if (gone.contains({kindOf<T>, id}))
            throw Refusal("has already been removed.", pathOf(item));
        if constexpr (std::is_same_v<T, Group>) {
            const auto remains = [&]<typename Other>(const Other& other) {
                return !gone.contains({kindOf<Other>, other.id});
            };
            const auto isAnother
                = [&](const Group& other) { return other.id != id && remains(other); };
            if (std::none_of(list.rbegin(), list.rend(), isAnother))
                throw Refusal("the last group cannot be removed.", pathOf(item));
            const auto checkUnused = [&](const auto& users) {
                for (const auto& user : users) {
                    if (user.group == id && remains(user))
                        throw Refusal(
                            fmt::format("cannot be removed while {} refers to it.", pathOf(user)),
                            pathOf(item));
                }
            };
            checkUnused(scenario_.markers);
            checkUnused(scenario_.zones);
        }
    }

    Scenario& scenario_;
    const Schemas& schemas_;
    ItemIndex& index_;
    std::multimap<Owner, Target> assigned_;
    std::vector<Target> newShapes_;
};

double rampValue(const Ramp& ramp, std::int64_t step)
{
    const auto next = std::ranges::upper_bound(ramp.points, step, {}, &Ramp::Point::step);
    if (next == ramp.points.begin())
        return next->value;
    const Ramp::Point& last = *std::prev(next);
    if (next == ramp.points.end() || ramp.between == Ramp::Between::Hold)
        return last.value;
    const auto share
        = static_cast<double>(step - last.step) / static_cast<double>(next->step - last.step);
    return std::lerp(last.value, next->value, share);
}

} // namespace

void applyEdit(Scenario& scenario, const Schemas& schemas, const Edit& edit)
{
    ItemIndex index;
    applyEdit(scenario, schemas, edit, index);
}

std::set<Owner> applyEdit(Scenario& scenario, const Schemas& schemas, const Edit& edit,
                          ItemIndex& index)
{
    ScenarioEditor editor(scenario, schemas, index);
    std::visit(editor, edit);
    return std::move(editor.owners);
}

bool isAction(const Edit& edit)
{
    return std::holds_alternative<ReleaseAgents>(edit) || std::holds_alternative<RemoveAgents>(edit)
        || std::holds_alternative<Restart>(edit);
}

bool applyRamps(Scenario& scenario, const Schemas& schemas, std::int64_t step)
{
    if (scenario.ramps.empty())
        return false;
    std::vector<ItemId> all(scenario.ramps.size());
    std::ranges::transform(scenario.ramps, all.begin(), &Ramp::id);
    ItemIndex index;
    return applyRamps(scenario, schemas, step, all, index);
}

bool applyRamps(Scenario& scenario, const Schemas& schemas, std::int64_t step,
                std::span<const ItemId> ramps, ItemIndex& index)
{
    bool changed = false;
    Change::attempt(scenario, schemas, index, [&](Change& change) {
        for (const ItemId id : ramps) {
            const Ramp& ramp = itemWithId(scenario.ramps, id);
            const Place place = findPlace(scenario, schemas, ramp.path, &index);
            const double exact = rampValue(ramp, step);
            const Value value{place.key.numeric == form::Numeric::Whole ? std::round(exact)
                                                                        : exact};
            const Value before = place.key.inherited ? Value{} : place.get();
            if (before != value) {
                change.set(place, value);
                changed = changed || place.get() != before;
            }
        }
    });
    return changed;
}

} // namespace volery
