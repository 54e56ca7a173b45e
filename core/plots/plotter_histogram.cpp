#include "volery/plots/axes.h"
#include "volery/plots/plotter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace volery {
namespace {

/// Where a histogram of `sorted` should end: at the greatest, unless a few stray far beyond the
/// rest.
double bulkTop(std::span<const double> sorted)
{
    if (sorted.empty())
        return 0;
    const double most = sorted[(sorted.size() - 1) * 19 / 20];
    return most > 0 ? std::min(sorted.back(), 2 * most) : sorted.back();
}

/// Keeps `top` while `needed` fills a fair part of it.
void holdStill(double& top, double needed)
{
    if (needed > top || needed < 0.4 * top) {
        Diagram::Axis axis;
        fitAxis(axis, {0, 1.1 * needed}, 2);
        top = axis.range.max;
    }
}

} // namespace

void Plotter::drawHistogram(Diagram& diagram, const PlotRequest& request)
{
    const std::vector<Source> all = sources(request);
    const auto valuesOf = [](const Source& source) {
        return source.run.distributions.of(source.measure.quantity.name);
    };
    double top = 0;
    for (const Source& source : all)
        top = std::max(top, bulkTop(valuesOf(source)));
    holdStill(topValue_, top);
    const Plot& plot = design_.plot;
    Range range{plot.minimum.value_or(0), plot.maximum.value_or(topValue_)};
    if (range.max - range.min <= 1e-9 * std::max(std::abs(range.max), 1e-100))
        range.max = range.min + std::max(std::abs(range.min), 1.0);
    bins_ = Bins::over(range);
    spanAxis(diagram.x, {bins_.from, bins_.edge(bins_.count)});

    double highest = 0;
    std::int64_t outside = 0;
    for (const Source& source : all) {
        const std::span<const double> values = valuesOf(source);
        if (values.empty())
            continue;
        std::vector<Diagram::Point>& bars
            = diagram.curves.emplace_back(source.curve(Diagram::Form::Bars)).points;
        std::int64_t rest = std::ssize(values);
        for (const std::int64_t agents : bins_.tally(values)) {
            bars.push_back(
                {bins_.edge(int(bars.size())), 100 * double(agents) / double(values.size())});
            highest = std::max(highest, bars.back().y);
            rest -= agents;
        }
        bars.push_back({bins_.edge(bins_.count), 0});
        outside += source.ink.ghost ? 0 : rest;
    }
    if (outside > 0)
        diagram.remark = fmt::format("{} outside", outside);
    diagram.method = fmt::format("at step {}", request.run->distributions.step);
    for (const PlottedRun* ghost : request.ghosts) {
        if (!ghost->distributions.values.empty())
            diagram.method += fmt::format("; {} at {}", ghost->name, ghost->distributions.step);
    }

    holdStill(topShare_, highest);
    diagram.left = {"Share of agents", "%"};
    fitAxis(diagram.left, {0, std::min(topShare_, 100.0)}, request.divisions);
    diagram.left.range.max = padded(diagram.left.range, 0.1 / request.divisions).max;
}

} // namespace volery
