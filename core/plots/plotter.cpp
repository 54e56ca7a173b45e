#include "volery/plots/plotter.h"

#include "volery/base/spelling.h"
#include "volery/metrics/meter.h"
#include "volery/plots/axes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace volery {
namespace {

using Form = Diagram::Form;
using Kind = Diagram::Kind;

/// Names what an upright axis shows. With several units, each goes beside its own caption.
void label(Diagram::Axis& axis, const PlotDesign& design, bool isRight)
{
    std::vector<std::string> captions;
    std::vector<std::string> captionsWithUnits;
    std::vector<std::string> units;
    for (const PlotDesign::Measure& measure : design.measures) {
        const std::string& unit = measure.quantity.unit;
        if (measure.isOnRight != isRight)
            continue;
        addOnce(captions, measure.caption);
        addOnce(captionsWithUnits, measure.caption + (unit.empty() ? "" : " (" + unit + ")"));
        addOnce(units, unit);
    }
    axis.label
        = fmt::format("{}", fmt::join(units.size() == 1 ? captions : captionsWithUnits, ", "));
    axis.unit = units.size() == 1 ? units[0] : "";
}

std::string smoothingNote(const PlotDesign& design)
{
    const auto isSmoothed = [](const PlotDesign::Measure& each) { return each.smoothing > 1; };
    const auto smoothed = std::ranges::find_if(design.measures, isSmoothed);
    if (smoothed == design.measures.end())
        return {};
    return fmt::format(
        "{}mean of {} steps",
        std::ranges::all_of(design.measures, isSmoothed) ? "" : "flow: ", smoothed->smoothing);
}

} // namespace

std::span<const double> Distributions::of(const std::string& metric) const
{
    const auto found = values.find(metric);
    return found == values.end() ? std::span<const double>() : *found->second;
}

Distributions distributionsOf(const State& state, const std::vector<std::string>& metrics)
{
    const Workers workers(1);
    Distributions result{state.step};
    for (const std::string& metric : metrics) {
        MetricTable curve
            = std::move(Meter({histogramOf(metric)}).measureTables(state, workers)[0]);
        curve.resize(1); // The values alone, and none for a group that is not there.
        result.values[metric] = std::make_shared<const std::vector<double>>(std::move(curve[0]));
    }
    return result;
}

Diagram::Curve Plotter::Source::curve(Form form) const
{
    return {measure.quantity.name, form, ink, measure.isOnRight};
}

Plotter::Plotter(PlotDesign design)
    : design_(std::move(design))
{
}

Diagram Plotter::draw(const PlotRequest& request)
{
    Diagram diagram{.kind = design_.kind,
                    .title = design_.plot.title,
                    .note = smoothingNote(design_),
                    .x = {design_.x.label, design_.x.unit}};
    addLegend(diagram, request);
    switch (design_.kind) {
    case Kind::OverTime:
        drawOverTime(diagram, request);
        break;
    case Kind::AgainstMetric:
        drawAgainstMetric(diagram, request);
        break;
    case Kind::AgainstParameter:
        drawLoop(diagram, request);
        break;
    case Kind::Histogram:
        drawHistogram(diagram, request);
        break;
    }
    if (design_.kind != Kind::Histogram) {
        fitUprightAxis(diagram, false, request);
        if (std::ranges::any_of(design_.measures, &PlotDesign::Measure::isOnRight))
            fitUprightAxis(diagram, true, request);
    }
    for (int ghost = 0; ghost < std::ssize(request.ghosts); ++ghost) {
        const auto isIts
            = [ghost](const Diagram::Curve& curve) { return curve.ink.ghost == ghost; };
        const auto curve = std::ranges::find_if(diagram.curves, isIts);
        if (curve != diagram.curves.end())
            diagram.legend.push_back({request.ghosts[ghost]->name, curve->ink, Form::Line});
    }
    std::ranges::stable_sort(diagram.curves, {}, [](const Diagram::Curve& curve) {
        return std::pair(std::min(curve.form, Form::Line), curve.form == Form::Head);
    });
    return diagram;
}

std::vector<Plotter::Source> Plotter::sources(const PlotRequest& request) const
{
    std::vector<Source> result;
    for (int ghost = 0; ghost <= std::ssize(request.ghosts); ++ghost) {
        const bool isGhost = ghost < std::ssize(request.ghosts);
        for (const PlotDesign::Measure& measure : design_.measures) {
            result.push_back(
                {isGhost ? *request.ghosts[ghost] : *request.run, measure, measure.ink});
            if (isGhost)
                result.back().ink.ghost = ghost;
        }
    }
    return result;
}

void Plotter::addLegend(Diagram& diagram, const PlotRequest& request) const
{
    const MetricSeries& series = request.run->series;

    // Where the curves differ only by group, the legend says once what they show.
    const std::vector<PlotDesign::Measure>& measures = design_.measures;
    const bool isHistogram = design_.kind == Kind::Histogram;
    const bool areGroups
        = measures.size() > 1 && std::ranges::all_of(measures, [&](const auto& each) {
              return !each.group.empty() && each.caption == measures[0].caption;
          });
    if (areGroups || isHistogram)
        diagram.subject = measures[0].caption;

    for (const PlotDesign::Measure& measure : measures) {
        const Quantity& quantity = measure.quantity;
        Diagram::Entry entry{.label = areGroups ? measure.group : quantity.label,
                             .ink = measure.ink,
                             .value
                             = series.valueAt(request.step, quantity.name, measure.smoothing),
                             .isShare = measure.isShare,
                             .isOnRight = measure.isOnRight};
        if (isHistogram) {
            const std::span<const double> values = request.run->distributions.of(quantity.name);
            entry.label = areGroups ? measure.group : "mean";
            entry.value = std::reduce(values.begin(), values.end()) / double(values.size());
        }
        diagram.legend.push_back(std::move(entry));
    }
}

void Plotter::fitUprightAxis(Diagram& diagram, bool isRight, const PlotRequest& request) const
{
    Diagram::Axis& axis = isRight ? diagram.right.emplace() : diagram.left;
    label(axis, design_, isRight);

    std::optional<Range> values;
    for (const Diagram::Curve& curve : diagram.curves) {
        if (curve.isOnRight != isRight)
            continue;
        for (const Diagram::Point& point : curve.points) {
            if (point.x >= diagram.x.range.min && point.x <= diagram.x.range.max)
                widen(values, point.y);
        }
    }
    // A whole run is shown from zero, and a part of it or a phase portrait as large as it can be.
    const bool isPart = request.times && design_.kind == Kind::OverTime;
    const bool isFlat = !values || values->max - values->min <= 1e-5 * std::abs(values->max);
    if (isFlat || (!isPart && design_.kind != Kind::AgainstMetric))
        widen(values, 0);
    for (const PlotDesign::Measure& measure : design_.measures) {
        if (measure.isShare && measure.isOnRight == isRight && (isFlat || !isPart))
            values = Range{0, 1};
    }
    fitAxis(axis, *values, request.divisions);

    const Plot& plot = design_.plot;
    if (!isRight && (plot.minimum || plot.maximum)) {
        const double length = axis.range.max - axis.range.min;
        Range fixed{plot.minimum.value_or(axis.range.min), plot.maximum.value_or(axis.range.max)};
        if (fixed.max <= fixed.min)
            fixed = plot.minimum ? Range{fixed.min, fixed.min + length}
                                 : Range{fixed.max - length, fixed.max};
        fitAxis(axis, fixed, request.divisions);
        if (std::abs(axis.range.max - axis.range.min) > 1.001 * (fixed.max - fixed.min))
            spanAxis(axis, fixed);
    }
    // A curve along either end stays clear of the frame.
    axis.range = padded(axis.range, 0.1 / request.divisions);
}

} // namespace volery
