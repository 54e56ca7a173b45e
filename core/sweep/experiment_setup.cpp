// How an Experiment fits a sweep's words to its scenario.

#include "volery/base/spelling.h"
#include "volery/metrics/metric_finder.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/models.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/picture_paths.h"
#include "volery/scenario/place.h"
#include "volery/scenario/toml_text.h"
#include "volery/sweep/experiment.h"

#include <fmt/core.h>

#include <set>

namespace volery {
namespace {

std::string placeOf(const Variable& variable)
{
    return joinedPath("vary", variable.path);
}

/// Gives an InputError of `action` the sweep's `key`, in its words and as its path.
template <typename Action>
decltype(auto) readingKey(const std::string& key, const Action& action)
{
    try {
        return action();
    } catch (const InputError& error) {
        throw Refusal(error.what(), key);
    }
}

/// What `find` gives for the first of `kinds` that it does not refuse.
template <typename Kinds, typename Find>
auto foundInAny(Kinds& kinds, const Find& find)
{
    for (std::size_t index = 1; index < kinds.size(); ++index) {
        try {
            return find(kinds[index]);
        } catch (const InputError&) {
            continue;
        }
    }
    return find(kinds.front());
}

bool isWhole(const Place& place)
{
    return place.numeric() == form::Numeric::Whole;
}

std::optional<Value> repeatedValue(const Levels& levels)
{
    if (const auto* span = std::get_if<Span>(&levels.values)) {
        const bool mayRepeat
            = span->isWhole
           || std::abs(span->to - span->from) <= 1e-7 * double(span->count) * std::abs(span->to);
        for (std::int64_t level = 1; mayRepeat && level < span->count; ++level) {
            if (span->at(level) == span->at(level - 1))
                return levels.at(level);
        }
        return std::nullopt;
    }
    std::set<std::string> seen;
    for (const Value& value : std::get<Value::List>(levels.values)) {
        if (!seen.insert(inlineToml(value)).second)
            return value;
    }
    return std::nullopt;
}

} // namespace

Experiment::Experiment(Sweep sweep, Scenario scenario, const Schemas& schemas,
                       const PictureFinder& findPicture)
    : sweep_(std::move(sweep))
    , scenario_(std::move(scenario))
    , schemas_(&schemas)
{
    makeSettings();
    if (findPicture) {
        rewritePictures(scenario_, schemas, [&](const std::filesystem::path& picture) {
            return picture.is_absolute() ? picture : findPicture(picture.string());
        });
    }
    countCombinations();
    const std::vector<Scenario> kinds = nameColumns();
    findPictures(findPicture);
    checkLevels();
    nameMetrics(kinds);
    for (const Scenario& kind : kinds)
        followEvents(kind);
    warnOfIdleColumns();
}

void Experiment::makeSettings()
{
    readingKey("set", [&] {
        applyEdit(scenario_, *schemas_, SetValues{std::exchange(sweep_.settings, {})});
        validate(scenario_, *schemas_);
    });
    scenario_.recorded.reset();
    sweep_.seed = sweep_.seed.value_or(scenario_.seed);
    sweep_.steps = scenario_.steps = sweep_.steps.value_or(scenario_.steps);
    if (sweep_.averageFrom > sweep_.steps)
        throw Refusal(
            fmt::format("is {}, but the runs end at step {}.", *sweep_.averageFrom, *sweep_.steps),
            "average_from");
}

void Experiment::countCombinations()
{
    auto runs = double(sweep_.replicates);
    for (const Axis& axis : sweep_.axes) {
        runs *= double(axis[0].levels.count());
        for (const Variable& variable : axis) {
            if (variable.levels.count() != axis[0].levels.count())
                throw InputError(fmt::format("{} has {} values and {} has {}, so they cannot "
                                             "advance together.",
                                             variable.path, variable.levels.count(), axis[0].path,
                                             axis[0].levels.count()),
                                 placeOf(variable));
        }
    }
    if (runs > mostRuns)
        throw InputError(
            fmt::format("This sweep has {:.0f} runs, and the limit is {}.", runs, mostRuns));

    strides_.resize(sweep_.axes.size());
    for (std::size_t axis = strides_.size(); axis-- > 0; combinations_ *= levels(axis))
        strides_[axis] = combinations_;
}

std::vector<std::int64_t> Experiment::oneForEachBehaviour() const
{
    if (!behaviourColumn_)
        return {0};
    std::vector<std::int64_t> combinations;
    std::set<std::string> seen;
    const std::size_t axis = behaviourColumn_->axis;
    const bool isList = std::holds_alternative<Value::List>(
        sweep_.axes[axis][behaviourColumn_->variable].levels.values);
    for (std::int64_t level = 0; level < (isList ? levels(axis) : 1); ++level) {
        const std::int64_t combination = level * stride(axis);
        if (seen.insert(folded(settingText(*valueOf(*behaviourColumn_, combination)))).second)
            combinations.push_back(combination);
    }
    return combinations;
}

void Experiment::listColumnsAsTyped()
{
    using enum Column::Role;
    for (std::size_t axis = 0; axis < sweep_.axes.size(); ++axis) {
        for (std::size_t index = 0; index < sweep_.axes[axis].size(); ++index) {
            const Variable& variable = sweep_.axes[axis][index];
            const std::string path = folded(variable.path);
            columns_.push_back({variable.path, path.starts_with(freePrefix) ? Free : Varied, axis,
                                index, placeOf(variable)});
            if (path == "behaviour")
                behaviourColumn_ = columns_.back();
        }
    }
    for (std::size_t index = 0; index < sweep_.derived.size(); ++index) {
        const std::string& path = sweep_.derived[index].path;
        columns_.push_back({.path = path,
                            .role = Derived,
                            .variable = index,
                            .place = joinedPath("derive", path),
                            .isWhole = namesValue(scenario_, *schemas_, path)
                                    && isWhole(findPlace(scenario_, *schemas_, path))});
    }
    for (const Column& column : columns_) {
        if (folded(column.path) == "seed")
            throw Refusal("every run has its own seed. Use replicates.", column.place);
        if (folded(column.path) == "steps")
            throw Refusal("all runs have the same steps. To end some sooner, use stop_when.",
                          column.place);
    }
}

/// Returns a scenario for each behaviour, since that decides what a bare name means.
std::vector<Scenario> Experiment::nameColumns()
{
    listColumnsAsTyped();
    std::vector<Scenario> kinds;
    for (const std::int64_t combination : oneForEachBehaviour())
        kinds.push_back(tried(combination));
    for (const Column& typed : std::exchange(columns_, {}))
        nameColumn(typed, kinds);
    return kinds;
}

void Experiment::nameColumn(const Column& typed, const std::vector<Scenario>& kinds)
{
    std::vector<Column> found(typed.role == Column::Role::Free ? 1 : kinds.size(), typed);
    for (std::size_t kind = 0; typed.role != Column::Role::Free && kind < kinds.size(); ++kind) {
        const Place place = readingKey(
            typed.place, [&] { return findPlace(onlyToRead(kinds[kind]), *schemas_, typed.path); });
        const ParameterSchema* parameter = parameterAt(scenario_, *schemas_, place.path()).second;
        found[kind].path = place.path();
        found[kind].behaviour = kinds[kind].behaviour;
        found[kind].isPicture = parameter && parameter->type == ParameterType::Picture;
        found[kind].isWhole = isWhole(place);
    }
    const bool isShared = found.size() == 1 || found[0].path == found[1].path;
    if (isShared) {
        found.resize(1);
        found[0].behaviour.clear();
    }
    for (const Column& column : found) {
        if (findSpelled(columns_, column.path, &Column::path) != columns_.end())
            throw InputError(fmt::format("{} is varied twice.", column.path), typed.place);
        columns_.push_back(column);
    }

    const std::string& path = isShared ? found[0].path : typed.path;
    if (typed.role == Column::Role::Derived) {
        sweep_.derived[typed.variable].path = path;
        return;
    }
    Variable& variable = sweep_.axes[typed.axis][typed.variable];
    variable.path = path;
    if (auto* span = std::get_if<Span>(&variable.levels.values))
        span->isWhole = std::ranges::any_of(found, &Column::isWhole);
}

void Experiment::findPictures(const PictureFinder& findPicture)
{
    for (const Column& column : columns_) {
        for (std::int64_t level = 0; column.isPicture && level < levels(column.axis); ++level) {
            const Value value = sweep_.axes[column.axis][column.variable].levels.at(level);
            const auto* name = std::get_if<std::string>(&value.data);
            if (name == nullptr || name->empty())
                continue;
            const auto& file = pictures_[*name]
                = findPicture ? findPicture(*name) : resolvedPath(*name);
            if (std::error_code ignored; !is_regular_file(file, ignored))
                throw Refusal(fmt::format("there is no picture {}.", file.string()), column.place);
        }
    }
}

void Experiment::checkLevels() const
{
    for (const Column& column : columns_) {
        if (column.role == Column::Role::Derived || sweep_.axes[column.axis].size() > 1)
            continue;
        if (const auto value = repeatedValue(sweep_.axes[column.axis][0].levels))
            throw InputError(fmt::format("{} takes the value {} twice. To repeat runs, use "
                                         "replicates.",
                                         column.path, inlineToml(*value)),
                             column.place);
    }
}

void Experiment::nameMetrics(const std::vector<Scenario>& kinds)
{
    std::vector<std::string> names = std::exchange(sweep_.measure, {});
    if (names.empty()) {
        for (const Scenario& kind : kinds)
            std::ranges::copy(defaultMetrics(kind, *schemas_), std::back_inserter(names));
    }
    std::vector<MetricFinder> finders;
    finders.reserve(kinds.size());
    for (const Scenario& kind : kinds)
        finders.emplace_back(kind, *schemas_);
    std::set<std::string> seen;
    for (const std::string& name : names) {
        MetricSchema metric = readingKey("measure", [&] {
            return foundInAny(finders, [&](MetricFinder& finder) { return finder.require(name); });
        });
        if (seen.insert(metric.name).second) {
            sweep_.measure.push_back(metric.name);
            metrics_.push_back(std::move(metric));
        }
    }
    if (sweep_.stopWhen.empty())
        return;
    stopCondition_ = readingKey("stop_when", [&] {
        return foundInAny(kinds, [&](const Scenario& kind) {
            return parseStopCondition(sweep_.stopWhen, kind, *schemas_);
        });
    });
    sweep_.stopWhen = stopCondition_->text();
}

void Experiment::followEvents(const Scenario& kind)
{
    auto next = kind.events.begin();
    forEachStage(kind, *schemas_, [&](const Scenario& stage) {
        behaviours_.insert(stage.behaviour);
        if (next != kind.events.end() && next->step < sweep_.steps)
            checkAgainstColumns(*next++, stage);
    });
}

void Experiment::checkAgainstColumns(const Event& event, const Scenario& before)
{
    for (const Assignment& assignment : assignmentsOf(event.edit)) {
        if (!namesValue(before, *schemas_, assignment.path))
            continue; // It depends on another assignment of the event.
        const std::string path = fullPath(before, *schemas_, assignment.path);
        if (path == "seed")
            throw Refusal(
                fmt::format("its event at step {} sets the seed, which would give all runs "
                            "the same random numbers. Take that event out.",
                            event.step),
                "scenario");
        for (const Column& column : columns_) {
            const bool overlap = (path + '.').starts_with(column.path + '.')
                              || column.path.starts_with(path + '.');
            const std::string opening = fmt::format("{} holds only until", column.path);
            const auto isSame
                = [&](const std::string& warning) { return warning.starts_with(opening); };
            if (overlap && std::ranges::none_of(warnings_, isSame))
                warnings_.push_back(
                    fmt::format("{} an event sets it at step {}.", opening, event.step));
        }
    }
}

void Experiment::warnOfIdleColumns()
{
    for (const Column& column : columns_) {
        const auto mentions = [&](const Derivation& derivation) {
            return folded(derivation.formula).find(folded(column.path.substr(freePrefix.size())))
                != std::string::npos;
        };
        if (column.role == Column::Role::Free && sweep_.axes[column.axis].size() == 1
            && std::ranges::none_of(sweep_.derived, mentions))
            warnings_.push_back(
                fmt::format("varying {} has no effect, since no formula uses it.", column.path));
        const BehaviourSchema* owner = parameterAt(scenario_, *schemas_, column.path).first;
        if (owner && !behaviours_.contains(owner->name))
            warnings_.push_back(fmt::format("varying {} has no effect, since no run uses \"{}\".",
                                            column.path, owner->name));
        if (std::ranges::find(scenario_.ramps, column.path, &Ramp::path) != scenario_.ramps.end())
            warnings_.push_back(fmt::format("varying {} ends its ramp.", column.path));
    }
}

} // namespace volery
