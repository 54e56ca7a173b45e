#include "widgets/plots/cut_samples.h"

#include <algorithm>

namespace volery {

namespace {

/// `from` must have every column of `to`.
void appendSeriesRows(const MetricSeries& from, std::size_t firstRow, MetricSeries& to)
{
    std::vector<const SampleColumn*> columns(to.names().size());
    std::ranges::transform(to.names(), columns.begin(),
                           [&](const std::string& name) { return from.column(name); });
    for (std::size_t row = firstRow; row < from.size(); ++row) {
        Sample sample{std::int64_t(from.steps()[row]), from.times()[row], {}, from.worldAt(row)};
        for (const SampleColumn* column : columns)
            sample.readings.emplace_back((*column)[row]);
        to.add(sample);
    }
}

} // namespace

CutSamples::CutSamples(PlottedRun& run, std::int64_t step)
    : rampStarts_(run.rampStarts)
{
    const std::size_t rowsLeft = run.series.steps().countUpTo(double(step));
    isWholeSeries_ = rowsLeft == 0;
    std::vector<std::string> measured = run.series.names();
    if (run.series.unmeasuredRows() > rowsLeft) {
        for (const std::string& name : run.series.unmeasured())
            std::erase(measured, name);
    }
    later_.watch(measured);
    appendSeriesRows(run.series, rowsLeft, later_);

    run.series.cutAfter(step);
    std::erase_if(run.rampStarts, [&](const auto& start) { return start.second.step >= step; });
}

void CutSamples::restoreTo(PlottedRun& run) const
{
    run.rampStarts = rampStarts_;
    if (later_.size() == 0)
        return;
    // The steps that lead to a checkpoint get measured only if no row comes before them.
    if (isWholeSeries_)
        run.series.cutAfter(-1);

    const std::vector<std::string> wanted = run.series.names();
    std::vector<std::string> common = wanted;
    std::erase_if(common, [this](const std::string& name) { return !later_.column(name); });
    run.series.watch(common);
    appendSeriesRows(later_, 0, run.series);
    run.series.watch(wanted);
}

} // namespace volery
