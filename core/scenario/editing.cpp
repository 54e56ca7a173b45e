#include "volery/scenario/editing.h"

#include "volery/scenario/assignments.h"
#include "volery/scenario/change.h"
#include "volery/scenario/checks.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/vocabulary.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// Some values decide what other paths mean, so an edit sets them first.
enum class Stage { Frame, Shape, Rest };

Stage stageOf(const Assignment& assignment)
{
    const std::string path = folded(assignment.path);
    if (path == "behaviour" || path == "world.size" || path.ends_with(".region"))
        return Stage::Frame;
    return path.ends_with(".shape") ? Stage::Shape : Stage::Rest;
}

class Editor {
public:
    Editor(Scenario& scenario, const Schemas& schemas)
        : scenario_(scenario)
        , schemas_(schemas)
    {
    }

    void operator()(const SetValues& edit)
    {
        const std::vector<Assignment> assignments = flattened(edit.assignments);
        const std::vector<Target> ramped = rampTargets();
        Change::attempt(scenario_, schemas_, [&](Change& change) {
            for (const Stage stage : {Stage::Frame, Stage::Shape, Stage::Rest})
                assign(assignments, stage, change);
            std::ranges::for_each(newShapes_, [&](const Target& shape) { checkComplete(shape); });
        });
        updateRamps(ramped);
    }

    void operator()(const InsertItems& edit)
    {
        allOrNone([&] {
            std::set<ItemKind> kinds;
            for (const Item& item : edit.items)
                std::visit([&](const auto& one) { kinds.insert(insert(one)); }, item);
            for (const ItemKind kind : kinds) {
                withList(scenario_, kind, [](auto& list) { nameTheUnnamed(list); });
                checkList(scenario_, kind);
            }
            checkWallVertices(scenario_);
            checkSettings(scenario_, schemas_);
            for (const Item& item : edit.items)
                std::visit([&](const auto& one) { checkInserted(one); }, item);
        });
    }

    void operator()(const RemoveItems& edit)
    {
        allOrNone([&] {
            // From the back where that comes to the same, so that a long list is not shifted for
            // each.
            std::vector<ItemReference> items = edit.items;
            if (std::ranges::all_of(items,
                                    [](const auto& item) { return item.kind == ItemKind::Wall; }))
                std::ranges::sort(items, std::greater());
            for (const ItemReference& item : items) {
                const std::vector<Target> ramped = rampTargets();
                withList(scenario_, item.kind, [&](auto& list) {
                    checkRemovable(itemWithId(list, item.id));
                    list.erase(positionOf(list, item.id));
                });
                if (item.kind != ItemKind::Ramp)
                    updateRamps(ramped);
            }
        });
    }

    void operator()(ReleaseAgents action) const
    {
        within("release", [&] {
            recheckKeys(keysOf(action, context()));
            checkRegion(action.region, scenario_.world);
        });
    }

    void operator()(RemoveAgents action) const
    {
        within("remove", [&] { recheckKeys(keysOf(action, context())); });
    }

    void operator()(Restart action) const
    {
        within("restart", [&] {
            recheckKeys(keysOf(action, context()));
            checkRegion(action.region, scenario_.world);
        });
    }

private:
    Context context() const { return {scenario_, schemas_}; }
    Place find(std::string_view path) const { return findPlace(scenario_, schemas_, path); }

    void assign(const std::vector<Assignment>& assignments, Stage stage, Change& change)
    {
        // All are found before any is set, so that a path may use a name that the edit changes.
        std::vector<std::pair<Place, const Value*>> places;
        for (const Assignment& assignment : assignments) {
            if (stageOf(assignment) == stage)
                places.emplace_back(find(assignment.path), &assignment.value);
        }
        for (const auto& [place, value] : places) {
            const Value kind = place.key.decisive ? place.get() : Value{};
            change.set(place, *value);
            if (place.key.decisive && (isEmpty(kind) || place.get() != kind))
                newShapes_.push_back(place.target);
            assigned_.push_back(place.target);
        }
    }

    bool isAssigned(const Target& target) const
    {
        return std::ranges::any_of(assigned_,
                                   [&](const Target& set) { return set.covers(target); });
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

    std::vector<Target> rampTargets() const
    {
        std::vector<Target> targets;
        targets.reserve(scenario_.ramps.size());
        for (const Ramp& ramp : scenario_.ramps)
            targets.push_back(find(ramp.path).target);
        return targets;
    }

    /// Ramps follow a renamed item, and end when their value is set or ceases to exist.
    void updateRamps(const std::vector<Target>& before)
    {
        std::vector<Ramp> kept;
        for (std::size_t index = 0; index < before.size(); ++index) {
            Ramp& ramp = scenario_.ramps[index];
            const bool redirected = isAssigned({{{ItemKind::Ramp, ramp.id}}, "parameter"});
            if (!redirected) {
                const Target& target = before[index];
                if (isAssigned(target) || !target.hasItem(scenario_))
                    continue;
                ramp.path = target.fullPath(scenario_);
            }
            if (namesValue(scenario_, schemas_, ramp.path))
                kept.push_back(std::move(ramp));
        }
        scenario_.ramps = std::move(kept);
    }

    void allOrNone(const std::function<void()>& change)
    {
        Scenario before = scenario_;
        try {
            change();
        } catch (...) {
            scenario_ = std::move(before);
            throw;
        }
    }

    template <typename T>
    ItemKind insert(T item)
    {
        within(pathOf(item), [&] { recheckKeys(keysOf(item, context())); });
        enlist(scenario_, std::move(item));
        return kindOf<T>;
    }

    template <typename T>
    void checkInserted(const T& given) const
    {
        const T& item = itemWithId(listOf<T>(scenario_), given.id);
        checkItem(item, scenario_);
        if constexpr (std::is_same_v<T, Group>)
            checkParameters(scenario_, &item, schemas_);
    }

    template <typename T>
    void checkRemovable(const T& item) const
    {
        if constexpr (std::is_same_v<T, Group>) {
            if (scenario_.groups.size() == 1)
                throw Refusal("the last group cannot be removed.", pathOf(item));
            const auto checkUnused = [&](const auto& users) {
                for (const auto& user : users) {
                    if (user.group == item.id)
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
    std::vector<Target> assigned_;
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
    std::visit(Editor(scenario, schemas), edit);
}

bool isAction(const Edit& edit)
{
    return std::holds_alternative<ReleaseAgents>(edit) || std::holds_alternative<RemoveAgents>(edit)
        || std::holds_alternative<Restart>(edit);
}

bool applyRamps(Scenario& scenario, const Schemas& schemas, std::int64_t step)
{
    bool changed = false;
    if (scenario.ramps.empty())
        return changed;
    Change::attempt(scenario, schemas, [&](Change& change) {
        for (const Ramp& ramp : scenario.ramps) {
            const Place place = findPlace(scenario, schemas, ramp.path);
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
