#include "volery/sweep/experiment.h"

#include "volery/base/progress.h"
#include "volery/base/spelling.h"
#include "volery/plots/axes.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/forms.h"
#include "volery/sweep/formula.h"

#include <fmt/core.h>

#include <atomic>
#include <mutex>

namespace volery {

std::int64_t Experiment::levelOf(std::size_t axis, std::int64_t combination) const
{
    return combination / strides_[axis] % levels(axis);
}

std::optional<Value> Experiment::valueOf(const Column& column, std::int64_t combination) const
{
    if (!column.behaviour.empty()
        && folded(settingText(*valueOf(*behaviourColumn_, combination)))
               != folded(column.behaviour))
        return std::nullopt;
    if (column.role == Column::Role::Derived)
        return Value{derivedValue(column, combination)};
    return sweep_.axes[column.axis][column.variable].levels.at(levelOf(column.axis, combination));
}

double Experiment::derivedValue(const Column& column, std::int64_t combination) const
{
    const auto freeValue = [&](std::string_view name) {
        std::vector<std::string> names;
        for (const Column& other : columns_) {
            if (other.role == Column::Role::Free
                && folded(names.emplace_back(other.path.substr(freePrefix.size()))) == folded(name))
                return form::anyNumber.read(*valueOf(other, combination));
        }
        if (folded(name) == "let")
            throw Refusal(
                fmt::format("a formula names a free variable without its \"{}\".", freePrefix));
        if (names.empty())
            throw Refusal(fmt::format("to use {0} in a formula, vary {1}{0}.", name, freePrefix));
        throw unknownName("free variable", name, names);
    };
    const double number = within(
        column.place, [&] { return evaluate(sweep_.derived[column.variable].formula, freeValue); });
    return column.isWhole ? std::round(number) : roundedToDigits(number, 12);
}

std::string Experiment::describe(std::int64_t combination) const
{
    std::string text;
    for (const Column& column : columns_) {
        if (const auto value
            = column.role != Column::Role::Derived ? valueOf(column, combination) : std::nullopt)
            text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", column.path,
                                settingText(*value));
    }
    return text;
}

std::uint64_t Experiment::seedOf(std::int64_t run) const
{
    // The generator is counter-based, so neighbouring seeds are as unlike as any others.
    constexpr std::uint64_t blocks = 900'000'000; // times `mostRuns` is below 2^53
    return *sweep_.seed % blocks * mostRuns + run % sweep_.replicates * combinations_
         + combinationOf(run);
}

Scenario Experiment::scenarioAsGiven() const
{
    Scenario given = scenario_;
    if (sweep_.recorded && sweep_.recorded->choseLinkDistance)
        given.linkDistance.reset();
    return given;
}

Scenario Experiment::scenarioOf(std::int64_t run) const
{
    Scenario scenario = edited(combinationOf(run));
    scenario.seed = seedOf(run);
    return scenario;
}

/// The scenario with a combination's values, which are set in one edit as `--set` does.
Scenario Experiment::edited(std::int64_t combination) const
{
    SetValues edit;
    for (const Column& column : columns_) {
        std::optional<Value> value = valueOf(column, combination);
        if (!value || column.role == Column::Role::Free)
            continue;
        if (const auto file
            = column.isPicture ? pictures_.find(settingText(*value)) : pictures_.end();
            file != pictures_.end())
            value = {file->second.string()};
        edit.assignments.push_back({column.path, std::move(*value)});
    }
    Scenario scenario = scenario_;
    applyEdit(scenario, *schemas_, edit);
    return scenario;
}

/// As `edited`, but a refusal points to the variable that it names, or else to the first.
Scenario Experiment::tried(std::int64_t combination) const
{
    try {
        Scenario scenario = edited(combination);
        validate(scenario, *schemas_);
        return scenario;
    } catch (const InputError& error) {
        const std::string fault = folded(error.path());
        std::string place = columns_.at(0).place;
        for (const Column& column : columns_) {
            const std::string path = folded(column.path);
            if (!fault.empty()
                && (fault.starts_with(path) || fault.ends_with(path) || path.starts_with(fault)))
                place = column.place;
        }
        const bool needsContext = columns_.size() > 1 || fault != folded(columns_.at(0).path);
        throw InputError(needsContext ? fmt::format("{}\n    in the runs with {}", error.what(),
                                                    describe(combination))
                                      : error.what(),
                         place);
    }
}

void Experiment::check(int threads, const std::stop_token& stop) const
{
    // A wrong last value should not wait for millions of right ones.
    for (std::size_t axis = 0; axis < sweep_.axes.size(); ++axis)
        tried((levels(axis) - 1) * stride(axis));

    // Only the calling thread reports, so chunks are small enough for it to work to the end.
    const std::int64_t chunk = std::clamp<std::int64_t>(combinations_ / 4096, 1, 256);
    std::atomic<std::int64_t> done = 0;
    std::mutex mutex;
    std::int64_t firstRefused = combinations_;
    Workers(threads).forEach(int((combinations_ + chunk - 1) / chunk), [&](int index) {
        std::int64_t combination = index * chunk;
        if (const std::lock_guard lock(mutex); combination > firstRefused)
            return;
        try {
            const std::int64_t end = std::min(combination + chunk, combinations_);
            for (; combination < end && !stop.stop_requested(); ++combination) {
                reportProgress("Checking the sweep", double(done++) / double(combinations_));
                // The parts of one scenario's check would each start the bar afresh.
                const ProgressObserver quiet(stop);
                tried(combination);
            }
        } catch (const WorkInterrupted&) {
            if (!stop.stop_requested())
                throw;
        } catch (const InputError&) {
            const std::lock_guard lock(mutex);
            firstRefused = std::min(firstRefused, combination);
        }
    });
    if (firstRefused < combinations_)
        tried(firstRefused);
}

} // namespace volery
