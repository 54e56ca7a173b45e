#include "volery/io/plot_tables.h"

#include "volery/base/output_file.h"
#include "volery/io/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace volery {
namespace {

using Kind = Diagram::Kind;

/// Writes rows of numbers, and ends each with the name of its run if there are several runs.
class TableRows {
public:
    TableRows(OutputFile& file, const PlotRequest& request, const std::string& header)
        : file_(file)
        , runs_(request.ghosts)
    {
        runs_.insert(runs_.begin(), request.run);
        file.write(header + (runs_.size() > 1 ? ",run\n" : "\n"));
    }

    const std::vector<const PlottedRun*>& runs() const { return runs_; }

    /// `row` holds the cells of text, each with its comma.
    void write(const PlottedRun& run, std::string row, const std::vector<double>& numbers)
    {
        for (const double number : numbers) {
            if (!std::isnan(number))
                appendNumber(row, number);
            row += ',';
        }
        if (runs_.size() > 1)
            row += (&run == runs_.front() ? "present" : csvCell(run.name)) + ',';
        row.back() = '\n';
        file_.write(row);
    }

private:
    OutputFile& file_;
    std::vector<const PlottedRun*> runs_;
};

/// Names, and the steps that each is smoothed over.
std::vector<std::pair<std::string, std::int64_t>> sampleColumns(const std::vector<Plotter>& plots)
{
    std::vector<std::pair<std::string, std::int64_t>> columns{{"step", 0}, {"time", 0}};
    const auto add = [&](const std::string& name, std::int64_t smoothing) {
        const std::pair column{name, smoothing > 1 ? smoothing : 0};
        if (std::ranges::find(columns, column) == columns.end())
            columns.push_back(column);
    };
    for (const Plotter& plot : plots) {
        if (plot.design().kind == Kind::Histogram)
            continue;
        add(plot.design().x.name, 0);
        for (const PlotDesign::Measure& measure : plot.design().measures) {
            add(measure.quantity.name, 0);
            add(measure.quantity.name, measure.smoothing);
        }
    }
    return columns;
}

void writeSamples(OutputFile& file, const std::vector<Plotter>& plots, const PlotRequest& request)
{
    const auto names = sampleColumns(plots);
    std::string header;
    for (const auto& [name, smoothing] : names) {
        header += header.empty() ? "" : ",";
        header += csvCell(smoothing > 0 ? fmt::format("{}.mean_{}", name, smoothing) : name);
    }
    TableRows rows(file, request, header);
    for (const PlottedRun* run : rows.runs()) {
        const MetricSeries& series = run->series;
        std::vector<const SampleColumn*> columns;
        columns.reserve(names.size());
        for (const auto& [name, smoothing] : names)
            columns.push_back(series.column(name, smoothing));
        std::vector<double> numbers(columns.size());
        for (std::size_t row = 0; row < series.size(); ++row) {
            std::ranges::transform(columns, numbers.begin(), [row](const SampleColumn* column) {
                return column ? (*column)[row] : std::nan("");
            });
            rows.write(*run, {}, numbers);
        }
    }
}

void writeLevels(TableRows& rows, const PlottedRun& run, Plotter& plot, const std::string& metric)
{
    const LevelMeans* means = plot.levelsOf(run, metric);
    if (!means)
        return;
    for (const Slope slope : {Slope::Rising, Slope::Falling}) {
        const std::string names
            = fmt::format("{},{},{},", csvCell(plot.design().x.name), csvCell(metric),
                          slope == Slope::Rising ? "rising" : "falling");
        for (const LevelMeans::Level& level : means->levels(slope)) {
            rows.write(run, names,
                       {level.value, level.covers.min, level.covers.max, level.mean,
                        double(level.samples)});
        }
    }
}

/// The first and last rows hold what lies outside the bins, if anything does.
void writeBins(TableRows& rows, const PlottedRun& run, const Bins& bins, const std::string& metric)
{
    const std::span<const double> values = run.distributions.of(metric);
    if (values.empty())
        return;
    const auto write = [&](double from, double to, std::int64_t agents) {
        rows.write(run, csvCell(metric) + ',',
                   {double(run.distributions.step), from, to, double(agents),
                    double(agents) / double(values.size())});
    };
    std::int64_t counted = bins.countBefore(0, values);
    if (counted > 0)
        write(std::nan(""), bins.edge(0), counted);
    int bin = 0;
    for (const std::int64_t agents : bins.tally(values)) {
        write(bins.edge(bin), bins.edge(bin + 1), agents);
        counted += agents;
        ++bin;
    }
    if (counted < std::ssize(values))
        write(bins.edge(bin), std::nan(""), std::ssize(values) - counted);
}

} // namespace

std::vector<PlotTable> tablesOf(const std::vector<Plotter>& plots)
{
    const auto count = [&](Kind kind) {
        return std::ranges::count(plots, kind,
                                  [](const Plotter& plot) { return plot.design().kind; });
    };
    const auto loops = count(Kind::AgainstParameter);
    const auto histograms = count(Kind::Histogram);
    std::vector<PlotTable> tables;
    if (plots.size() > 1 ? histograms < std::ssize(plots) : loops + histograms == 0)
        tables.push_back(PlotTable::Samples);
    if (loops > 0)
        tables.push_back(PlotTable::Levels);
    if (histograms > 0)
        tables.push_back(PlotTable::Bins);
    return tables;
}

void writePlotTable(OutputFile& file, PlotTable table, std::vector<Plotter>& plots,
                    const PlotRequest& request)
{
    if (table == PlotTable::Samples) {
        writeSamples(file, plots, request);
        return;
    }
    const bool isLevels = table == PlotTable::Levels;
    TableRows rows(file, request,
                   isLevels ? "parameter,metric,branch,value,from,to,mean,samples"
                            : "metric,step,from,to,agents,share");
    for (Plotter& plot : plots) {
        if (plot.design().kind != (isLevels ? Kind::AgainstParameter : Kind::Histogram))
            continue;
        plot.draw(request); // That chooses the bins.
        for (const PlottedRun* run : rows.runs()) {
            for (const PlotDesign::Measure& measure : plot.design().measures) {
                if (isLevels)
                    writeLevels(rows, *run, plot, measure.quantity.name);
                else
                    writeBins(rows, *run, plot.bins(), measure.quantity.name);
            }
        }
    }
}

} // namespace volery
