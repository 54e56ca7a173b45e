// The curves against time, a metric or a parameter.

#include "volery/metrics/metric.h"
#include "volery/plots/axes.h"
#include "volery/plots/decimation.h"
#include "volery/plots/plotter.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace volery {
namespace {

using Form = Diagram::Form;
using Points = std::vector<Diagram::Point>;

constexpr double fewestStepsShown = 400;
constexpr std::size_t mostDots = 1500;
constexpr std::size_t tailRows = 400;

/// Room for the run, its ghosts and some more, which changes seldom as the run grows.
Range wholeRun(const PlotRequest& request, const std::string& name)
{
    const MetricSeries& series = request.run->series;
    const auto at = [&](double step) { return name == "time" ? series.timeAt(step) : step; };
    std::optional<Range> range;
    std::vector<const PlottedRun*> runs = request.ghosts;
    runs.push_back(request.run);
    for (const PlottedRun* run : runs) {
        if (const SampleColumn& x = *run->series.column(name); x.size() > 0) {
            widen(range, x[0]);
            widen(range, x.back());
        }
    }
    const double first = series.size() > 0 ? series.steps()[0] : 0;
    widen(range, at(first));
    widen(range, at(first + fewestStepsShown));
    if (request.glides)
        return *range;
    const double step = roundStepAbove((range->max - range->min) / 10);
    return {range->min, std::ceil(range->max / step - 1e-4) * step};
}

void spanAbscissa(Diagram& diagram, std::optional<Range> range)
{
    for (const Diagram::Curve& curve : diagram.curves) {
        for (const Diagram::Point& point : curve.points)
            widen(range, point.x);
    }
    spanAxis(diagram.x, range.value_or(Range{0, 1}));
    const Range exact = diagram.x.range;
    const double step = roundStepAbove((exact.max - exact.min) / 10);
    const Range rounded{std::floor(exact.min / step + 1e-4) * step,
                        std::ceil(exact.max / step - 1e-4) * step};
    diagram.x.range = padded(rounded, 0.025);
}

Points pointsOf(const std::vector<LevelMeans::Level>& levels)
{
    Points points;
    points.reserve(levels.size());
    for (const LevelMeans::Level& level : levels)
        points.push_back({level.value, level.mean});
    return points;
}

/// Lends each branch the other's end where it turns, so that the loop closes.
void join(Points& rising, Points& falling)
{
    if (rising.empty() || falling.empty())
        return;
    if (rising.back().x > falling.back().x && falling.front().x >= rising.front().x)
        falling.push_back(rising.back());
    if (falling.front().x < rising.front().x && rising.back().x <= falling.back().x)
        rising.insert(rising.begin(), falling.front());
}

/// Round both branches, as far as both reach.
Points areaBetween(const Points& rising, const Points& falling)
{
    Points outline;
    if (rising.empty() || falling.empty())
        return outline;
    const auto isShared = [&](const Diagram::Point& point) {
        return point.x >= std::max(rising.front().x, falling.front().x)
            && point.x <= std::min(rising.back().x, falling.back().x);
    };
    std::ranges::copy_if(rising, std::back_inserter(outline), isShared);
    std::copy_if(falling.rbegin(), falling.rend(), std::back_inserter(outline), isShared);
    return outline;
}

} // namespace

void PlottedRun::noteRampsOf(const Scenario& inForce)
{
    for (const Ramp& ramp : inForce.ramps)
        rampStarts[ramp.path] = {ramp.points.front().step, ramp.points.front().value};
}

Diagram::Curve Plotter::headOf(const Source& source, const PlotRequest& request) const
{
    const MetricSeries& series = source.run.series;
    Diagram::Curve head = source.curve(Form::Head);
    head.points = {{series.valueAt(request.step, design_.x.name),
                    series.valueAt(request.step, head.metric, source.measure.smoothing)}};
    return head;
}

void Plotter::drawOverTime(Diagram& diagram, const PlotRequest& request) const
{
    const MetricSeries& series = request.run->series;
    const std::string& name = design_.x.name;
    const auto at = [&](std::int64_t step) {
        return name == "time" ? series.timeAt(double(step)) : double(step);
    };
    Range shown = request.times.value_or(wholeRun(request, name));
    if (request.times && name == "step")
        shown = {series.stepAt(shown.min), series.stepAt(shown.max)};
    spanAxis(diagram.x, shown);
    if (!request.times)
        diagram.x.range = padded(diagram.x.range, 0.01);

    for (const Source& source : sources(request)) {
        const SampleColumn& x = *source.run.series.column(name);
        const SampleColumn* y
            = source.run.series.column(source.measure.quantity.name, source.measure.smoothing);
        if (!y)
            continue;
        Points& points = diagram.curves.emplace_back(source.curve(Form::Line)).points;
        for (const std::size_t row : rowsToDraw(x, *y, diagram.x.range, request.dots))
            points.push_back({x[row], (*y)[row]});
        if (!source.ink.ghost)
            diagram.curves.push_back(headOf(source, request));
    }

    const double last = series.size() > 0 ? series.steps().back() : 0;
    for (const EventMark& mark : request.marks) {
        if (double(mark.firstStep) > last)
            break;
        const Range spanned{at(mark.firstStep), at(mark.lastStep)};
        if (spanned.max >= diagram.x.range.min && spanned.min <= diagram.x.range.max)
            diagram.marks.push_back({spanned.min, spanned.max, mark.text, mark.isSwitch});
    }
    if (!std::ranges::all_of(diagram.marks, &Diagram::Mark::isSwitch))
        diagram.method = "notches mark events";
    if (request.step && double(*request.step) < last)
        diagram.present = at(*request.step);
}

void Plotter::drawAgainstMetric(Diagram& diagram, const PlotRequest& request) const
{
    for (const Source& source : sources(request)) {
        const MetricSeries& series = source.run.series;
        const SampleColumn* x = series.column(design_.x.name);
        const SampleColumn* y
            = series.column(source.measure.quantity.name, source.measure.smoothing);
        if (!x || !y)
            continue;
        Points& dots = diagram.curves.emplace_back(source.curve(Form::Dots)).points;
        // A power of two, so that the same rows are shown as the run grows.
        const std::size_t stride = std::bit_ceil((x->size() + mostDots - 1) / mostDots);
        for (std::size_t row = 0; row < x->size(); row += stride)
            dots.push_back({(*x)[row], (*y)[row]});

        const std::optional<std::size_t> present = series.rowAt(request.step);
        if (source.ink.ghost || !present)
            continue;
        Points& tail = diagram.curves.emplace_back(source.curve(Form::Line)).points;
        for (std::size_t row = *present - std::min(*present, tailRows); row <= *present; ++row)
            tail.push_back({(*x)[row], (*y)[row]});
        diagram.curves.push_back(headOf(source, request));
    }
    spanAbscissa(diagram,
                 definitionOf(design_.x.name).isShare ? std::optional(Range{0, 1}) : std::nullopt);
}

const LevelMeans* Plotter::levelsOf(const PlottedRun& run, const std::string& metric)
{
    const SampleColumn* x = run.series.column(design_.x.name);
    const SampleColumn* y = run.series.column(metric);
    if (!x || !y)
        return nullptr;
    const auto start = run.rampStarts.find(design_.x.name);
    const LevelMeans empty(design_.plot.settle, start == run.rampStarts.end()
                                                    ? std::nullopt
                                                    : std::optional(start->second));
    LevelMeans& means = levels_.try_emplace({run.series.revision(), metric}, empty).first->second;
    if (means.start() != empty.start())
        means = empty;
    means.follow(run.series.steps(), *x, *y, run.series.circular(metric));
    return &means;
}

void Plotter::drawLoop(Diagram& diagram, const PlotRequest& request)
{
    const std::vector<Source> all = sources(request);
    std::erase_if(levels_, [&](const auto& kept) {
        return std::ranges::none_of(all, [&](const Source& source) {
            return source.run.series.revision() == kept.first.first;
        });
    });

    bool isBinned = false;
    for (const Source& source : all) {
        const LevelMeans* means = levelsOf(source.run, source.measure.quantity.name);
        if (!means)
            continue;
        drawLoopOf(diagram, source, *means);
        if (source.ink.ghost)
            continue;
        isBinned = means->isBinned();
        diagram.curves.push_back(headOf(source, request));
    }

    const auto falling = std::ranges::find_if(diagram.curves, [](const Diagram::Curve& curve) {
        return curve.form == Form::Falling && !curve.ink.ghost;
    });
    if (falling != diagram.curves.end()) {
        diagram.legend.push_back({"rising", design_.measures[0].ink, Form::Rising});
        diagram.legend.push_back({"falling", falling->ink, Form::Falling});
    }
    diagram.method = isBinned ? "mean per bin" : "mean per level";
    if (design_.plot.settle > 0) {
        diagram.method
            += fmt::format(", without {} first {:.3g}%", isBinned ? "a held level's" : "its",
                           100 * design_.plot.settle);
    }

    std::optional<Range> ramped;
    for (const Ramp& ramp : request.ramps) {
        if (ramp.path != design_.x.name)
            continue;
        for (const Ramp::Point& point : ramp.points)
            widen(ramped, point.value);
    }
    spanAbscissa(diagram, ramped);
}

void Plotter::drawLoopOf(Diagram& diagram, const Source& source, const LevelMeans& means) const
{
    Diagram::Curve rising = source.curve(Form::Rising);
    Diagram::Curve falling = source.curve(Form::Falling);
    if (design_.measures.size() == 1)
        falling.ink = {.hue = 1, .ghost = source.ink.ghost};
    rising.points = pointsOf(means.levels(Slope::Rising));
    falling.points = pointsOf(means.levels(Slope::Falling));
    join(rising.points, falling.points);

    if (!source.ink.ghost) {
        diagram.curves.emplace_back(source.curve(Form::Area)).points
            = areaBetween(rising.points, falling.points);
        const SampleColumn& x = *source.run.series.column(design_.x.name);
        const SampleColumn& y = *source.run.series.column(rising.metric);
        for (const Slope slope : {Slope::Rising, Slope::Falling}) {
            Diagram::Curve& dots = diagram.curves.emplace_back(source.curve(Form::Dots));
            dots.ink = slope == Slope::Rising ? rising.ink : falling.ink;
            for (const LevelMeans::Dot& dot : means.dots()) {
                if (dot.slope == slope)
                    dots.points.push_back({x[dot.row], y[dot.row]});
            }
        }
    }
    diagram.curves.push_back(std::move(rising));
    diagram.curves.push_back(std::move(falling));
}

} // namespace volery
