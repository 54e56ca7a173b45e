#include "volery/sweep/level_scale.h"

#include "volery/base/spelling.h"
#include "volery/plots/axes.h"
#include "volery/scenario/paths.h"

#include <fmt/format.h>

#include <cmath>

namespace volery {

LevelScale::LevelScale(const Experiment& experiment, std::optional<std::size_t> axis, bool isEven,
                       std::int64_t most)
{
    if (!axis) {
        levels_.push_back({.name = "All runs"});
        axis_ = {.range = {-0.5, 0.5}, .ticks = {0}, .tickNames = {{0, "All runs"}}};
        return;
    }
    const Variable& variable = experiment.sweep().axes[*axis].front();
    const ParameterSchema* parameter
        = parameterAt(experiment.scenario(), experiment.schemas(), variable.path).second;
    axis_ = {axisLabel(experiment, *axis), parameter ? parameter->unit : ""};
    const auto* span = std::get_if<Span>(&variable.levels.values);
    const bool isLog = span && span->scale == Span::Scale::Logarithmic;
    const std::int64_t count = experiment.levels(*axis);
    const std::int64_t gap = (count + most - 1) / most;
    isThinned_ = gap > 1;

    bool areNumbers = true;
    for (std::int64_t level = 0; level < count; level += gap) {
        const Value value = variable.levels.at(level);
        const auto* number = std::get_if<double>(&value.data);
        areNumbers = areNumbers && number;
        levels_.push_back({level * experiment.stride(*axis), number ? *number : 0,
                           levelName(experiment, *axis, level)});
    }
    // Linked lists may repeat a number, which then says nothing of the order.
    std::vector<Level> sorted = levels_;
    std::ranges::sort(sorted, {}, &Level::position);
    areNumbers
        = areNumbers && std::ranges::adjacent_find(sorted, {}, &Level::position) == sorted.end();
    if (areNumbers)
        levels_ = std::move(sorted);

    isContinuous_ = areNumbers && !isEven && levels_.size() > 1;
    for (std::size_t index = 0; !isContinuous_ && index < levels_.size(); ++index)
        levels_[index].position = double(index);

    const Range ends{levels_.front().position, levels_.back().position};
    axis_.isLogarithmic = isContinuous_ && isLog;
    axis_.range = isContinuous_ ? padded(ends, 0.04, isLog) : Range{ends.min - 0.5, ends.max + 0.5};
    if (isContinuous_ && !isLog) {
        spanAxis(axis_, axis_.range);
        return;
    }
    for (const Level& level : levels_) {
        axis_.ticks.push_back(level.position);
        axis_.tickNames[level.position] = level.name;
    }
}

std::string axisLabel(const Experiment& experiment, std::size_t axis)
{
    std::vector<std::string_view> words = split(experiment.sweep().axes[axis].front().path, '.');
    if (words.size() >= 3 && words[words.size() - 3] == "parameters")
        words.erase(words.end() - 3, words.end() - 1);
    const bool isOfItem = words.size() >= 3 && folded(words[0]) != "world";
    if (words.size() > 1 && (isOfItem || folded(words[0]) + '.' == freePrefix))
        words.erase(words.begin());

    const std::string key = inWords(
        fmt::format("{}", fmt::join(words.begin() + (isOfItem ? 1 : 0), words.end(), " ")));
    return isOfItem ? fmt::format("{}: {}", words[0], key) : capitalised(key);
}

std::string levelName(const Experiment& experiment, std::size_t axis, std::int64_t level)
{
    const Value value = experiment.sweep().axes[axis].front().levels.at(level);
    const auto* number = std::get_if<double>(&value.data);
    return number ? tickText(std::abs(*number) < 1e4 ? roundedToDigits(*number, 5) : *number)
                  : settingText(value);
}

std::string levelsText(const Experiment& experiment, std::int64_t combination)
{
    std::string text;
    for (std::size_t axis = 0; axis < experiment.sweep().axes.size(); ++axis)
        text += fmt::format("{}{} = {}", axis == 0 ? "" : ", ", axisLabel(experiment, axis),
                            levelName(experiment, axis, experiment.levelOf(axis, combination)));
    return text.empty() ? "All runs" : text;
}

} // namespace volery
