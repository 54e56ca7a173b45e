#include "volery/sweep/chart.h"

#include "volery/metrics/metric.h"
#include "volery/plots/axes.h"
#include "volery/plots/plot_design.h"
#include "volery/sweep/level_scale.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace volery {
namespace {

constexpr std::int64_t mostLevels = 300;
constexpr std::int64_t mostCurves = 12;
constexpr std::int64_t mostDots = 1500;

void addPart(std::string& text, const std::string& part)
{
    text += (text.empty() ? "" : "; ") + part;
}

/// The first combination of the slice, and in `words` where the other axes are held.
std::int64_t sliceOf(const Experiment& experiment, const ChartChoice& choice, std::string& words)
{
    std::int64_t first = 0;
    for (std::size_t axis = 0; axis < experiment.sweep().axes.size(); ++axis) {
        if (axis == choice.along || axis == choice.across)
            continue;
        first += choice.levels[axis] * experiment.stride(axis);
        addPart(words, fmt::format("{} = {}", axisLabel(experiment, axis),
                                   levelName(experiment, axis, choice.levels[axis])));
    }
    return first;
}

void addReplicates(SweepChart& chart, const SweepResults& results, std::size_t quantity)
{
    const std::int64_t replicates = results.experiment().sweep().replicates;
    const std::int64_t shown
        = std::min(replicates, mostDots / std::max<std::int64_t>(std::ssize(chart.points), 1));
    for (SweepChart::Point& point : chart.points) {
        for (std::int64_t replicate = 0; shown > 1 && replicate < shown; ++replicate) {
            const auto result
                = results.folder().journal().find(point.combination * replicates + replicate);
            if (const auto value = result ? quantityIn(*result, quantity) : std::nullopt)
                point.replicates.push_back({result->run, *value});
        }
    }
}

/// Gives the points their values.
void estimatePoints(SweepChart& chart, const SweepResults& results, std::size_t quantity)
{
    chart.showsMedians = std::ranges::any_of(chart.points, [&](const SweepChart::Point& point) {
        const Summary& summary = *results.summaryOf(point.combination);
        return summary.isStopTime(quantity) && summary.stopTimes.censored() > 0;
    });
    bool followsGap = true;
    for (SweepChart::Point& point : chart.points) {
        const Summary& summary = *results.summaryOf(point.combination);
        point.estimate
            = chart.showsMedians ? Estimate{summary.stopTimes.count()} : summary.estimate(quantity);
        point.value = chart.showsMedians ? summary.stopTimes.median() : point.estimate.mean;
        point.followsGap = point.followsGap || followsGap;
        followsGap = !point.value;
    }
}

bool hasNoValue(const SweepChart::Point& point)
{
    return !point.value;
}

/// A share keeps its whole range, so that charts compare and this one is steady as it fills.
void fitValues(Diagram::Axis& axis, const SweepChart& chart, bool isMap, bool isAShare)
{
    std::optional<Range> range;
    for (const SweepChart::Point& point : chart.points) {
        if (!point.value)
            continue;
        // Two runs give so wide an interval that it would flatten the curve.
        const double margin
            = !isMap && point.estimate.count > 2 ? point.estimate.margin.value_or(0) : 0;
        widen(range, *point.value - margin);
        widen(range, *point.value + margin);
        for (const SweepChart::Replicate& replicate : point.replicates)
            widen(range, replicate.value);
    }
    Range values = isAShare ? Range{0, 1} : range.value_or(Range{0, 1});
    if (!isMap && values.min > 0 && values.min < values.max / 2)
        values.min = 0;
    spanAxis(axis, isMap ? values : padded(values, 0.04));
    if (isMap || std::ranges::none_of(chart.points, hasNoValue))
        return;
    // Crosses stand above the last tick, where they cannot be read as values.
    const double step = roundStepAbove((axis.range.max - axis.range.min) / 8);
    for (auto tick = std::llround(std::ceil(axis.range.min / step));
         double(tick) * step <= axis.range.max; ++tick)
        axis.ticks.push_back(double(tick) * step);
    axis.range.max = padded(axis.range, 0.07).max;
}

/// A curve for each row, with a dot for each run. A ring marks a mean that leaves runs out, and a
/// cross a point where no run gave a value.
void addMeans(SweepChart& chart, int rows)
{
    using Form = Diagram::Form;
    Diagram& diagram = chart.diagram;
    // All rows' curves of one form lie together, so that no line crosses a ring.
    for (const Form form : {Form::Replicates, Form::Means, Form::Rings, Form::Crosses}) {
        for (int row = 0; row < rows; ++row)
            diagram.curves.push_back({.form = form, .ink = {.hue = row}});
    }
    for (SweepChart::Point& point : chart.points) {
        const auto curve = [&](Form form) -> Diagram::Curve& {
            return diagram.curves[(int(form) - int(Form::Replicates)) * rows + point.row];
        };
        if (!point.value) {
            const double aside = 0.016 * std::min(1.0, 3.0 / rows) * (point.row - (rows - 1) / 2.0);
            point.place = {movedAlong(diagram.x, point.x, aside),
                           movedAlong(diagram.left, diagram.left.range.max, -0.03)};
            curve(Form::Crosses).points.push_back(point.place);
            continue;
        }
        point.place = {point.x, *point.value};
        for (const SweepChart::Replicate& replicate : point.replicates)
            curve(Form::Replicates).points.push_back({point.x, replicate.value});
        Diagram::Curve& means = curve(Form::Means);
        if (point.followsGap) {
            means.points.push_back({point.x, NAN});
            means.errors.push_back(NAN);
        }
        means.points.push_back(point.place);
        means.errors.push_back(point.estimate.margin.value_or(NAN));
        if (point.isPartial())
            curve(Form::Rings).points.push_back(point.place);
    }
}

/// A map, with rings and crosses as on curves.
void addCells(SweepChart& chart, const Diagram::Axis& colours, int columns, int rows)
{
    Diagram& diagram = chart.diagram;
    diagram.map = {colours, columns, std::vector<double>(std::size_t(columns) * rows, NAN)};
    Diagram::Curve onDark{.form = Diagram::Form::Rings, .ink = {.colour = "#ffffff"}};
    Diagram::Curve onLight{.form = Diagram::Form::Rings, .ink = {.colour = "#000000"}};
    Diagram::Curve crosses{.form = Diagram::Form::Crosses, .ink = {.colour = "#808080"}};
    const double lightFrom = movedAlong(colours, colours.range.min, 0.72);
    for (SweepChart::Point& point : chart.points) {
        point.place = {point.x, double(point.row)};
        diagram.map->values[point.row * columns + int(point.x)] = point.value.value_or(NAN);
        if (!point.value)
            crosses.points.push_back(point.place);
        else if (point.isPartial())
            (*point.value > lightFrom ? onLight : onDark).points.push_back(point.place);
    }
    diagram.curves = {onDark, onLight, crosses};
}

std::string methodOf(const SweepResults& results, const SweepChart& chart, bool isStopTime)
{
    std::optional<Range> counts;
    std::int64_t timedOut = 0;
    std::int64_t failed = 0;
    for (const SweepChart::Point& point : chart.points) {
        if (point.value)
            widen(counts, double(point.estimate.count));
        timedOut += results.summaryOf(point.combination)->timedOut;
        failed += results.summaryOf(point.combination)->failed;
    }
    std::string text;
    if (counts && counts->max > 1)
        text = fmt::format(
            "{} of {}{} runs{}", chart.showsMedians ? "Median" : "Mean",
            counts->min < counts->max ? tickText(counts->min) + " to " : "", tickText(counts->max),
            chart.diagram.map || chart.showsMedians ? "" : ", with its 95% interval");
    else if (counts)
        text = "One run each";
    if (const auto from = results.experiment().sweep().averageFrom; from && !isStopTime)
        addPart(text, fmt::format("averaged from step {}", *from));
    if (timedOut > 0)
        addPart(text, fmt::format("{} timed out", timedOut));
    if (failed > 0)
        addPart(text, fmt::format("{} failed", failed));
    return text;
}

} // namespace

ChartChoice ChartChoice::usualFor(const Experiment& experiment)
{
    std::vector<std::size_t> axes(experiment.sweep().axes.size());
    std::iota(axes.begin(), axes.end(), 0);
    std::ranges::sort(axes, {},
                      [&](std::size_t axis) { return std::pair(-experiment.levels(axis), axis); });

    ChartChoice choice{.quantity = experiment.stopCondition() ? experiment.metrics().size() : 0,
                       .levels = std::vector<std::int64_t>(axes.size())};
    if (!axes.empty())
        choice.along = axes[0];
    if (axes.size() > 1 && experiment.levels(axes[1]) > 1) {
        choice.across = axes[1];
        choice.isMap = experiment.levels(axes[1]) > 4;
    }
    return choice;
}

SweepChart chartOf(const SweepResults& results, const ChartChoice& choice)
{
    const Experiment& experiment = results.experiment();
    const bool isMap = choice.isMap && choice.across;
    const LevelScale along(experiment, choice.along, isMap, mostLevels);
    const LevelScale across(experiment, choice.across, true, isMap ? mostLevels : mostCurves);

    SweepChart chart;
    Diagram& diagram = chart.diagram;
    const std::int64_t first = sliceOf(experiment, choice, diagram.note);
    for (int row = 0; row < std::ssize(across.levels()); ++row) {
        // Curves over names stand side by side, since no line joins them.
        const double share = (row + 0.5) / double(across.levels().size()) - 0.5;
        const double shift = isMap || along.isContinuous() ? 0 : 0.5 * share;
        bool followsGap = true;
        for (const LevelScale::Level& level : along.levels()) {
            const std::int64_t combination = first + across.levels()[row].offset + level.offset;
            const Summary* summary = results.summaryOf(combination);
            if (summary)
                chart.points.push_back({.combination = combination,
                                        .row = row,
                                        .x = level.position + shift,
                                        .runs = summary->count + summary->failed,
                                        .followsGap = followsGap});
            followsGap = !along.isContinuous() || !summary;
        }
        if (choice.across && !isMap)
            diagram.legend.push_back(
                {across.levels()[row].name, {.hue = row}, Diagram::Form::Line});
    }

    estimatePoints(chart, results, choice.quantity);
    const Quantity quantity = quantityOf(quantitiesOf(experiment)[choice.quantity]);
    const bool isStopTime = choice.quantity == experiment.metrics().size();
    Diagram::Axis values{quantity.label, quantity.unit};
    if (isStopTime && experiment.stopCondition())
        values = {"Time until " + experiment.sweep().stopWhen};
    if (!isMap)
        addReplicates(chart, results, choice.quantity);
    fitValues(values, chart, isMap, definitionOf(quantity.name).isShare);
    diagram.x = along.axis();
    diagram.left = isMap ? across.axis() : values;
    if (isMap)
        addCells(chart, values, int(along.levels().size()), int(across.levels().size()));
    else
        addMeans(chart, int(across.levels().size()));
    if (choice.across && !isMap)
        diagram.legend.front().label.insert(0, axisLabel(experiment, *choice.across) + " = ");

    diagram.kind = Diagram::Kind::AgainstParameter;
    diagram.title = experiment.sweep().title;
    diagram.method = methodOf(results, chart, isStopTime);
    if (std::ranges::any_of(chart.points, &SweepChart::Point::isPartial))
        addPart(diagram.note, "ring: some runs gave no value");
    if (std::ranges::any_of(chart.points, hasNoValue))
        addPart(diagram.note,
                chart.showsMedians ? "cross: too few runs stopped" : "cross: no run gave a value");
    if (along.isThinned() || across.isThinned())
        addPart(diagram.note, "not every level is shown");
    return chart;
}

} // namespace volery
