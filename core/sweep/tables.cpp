#include "volery/sweep/tables.h"

#include "volery/base/output_file.h"
#include "volery/base/progress.h"
#include "volery/io/csv.h"
#include "volery/sweep/summary.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// Each cell is followed by its comma.
std::string variedNames(const Experiment& experiment)
{
    std::string cells;
    for (const Experiment::Column& column : experiment.columns())
        cells += csvCell(column.path) + ',';
    return cells;
}

std::string variedValues(const Experiment& experiment, std::int64_t combination)
{
    std::string cells;
    for (const Experiment::Column& column : experiment.columns()) {
        const std::optional<Value> value = experiment.valueOf(column, combination);
        if (const auto* number = value ? std::get_if<double>(&value->data) : nullptr)
            appendNumber(cells, *number);
        else if (value)
            cells += csvCell(settingText(*value));
        cells += ',';
    }
    return cells;
}

std::string runsHeader(const Experiment& experiment)
{
    std::string row
        = "run,replicate,seed," + variedNames(experiment) + "status,steps,stop_time,hash";
    for (const MetricSchema& metric : experiment.metrics())
        row += ',' + csvCell(metric.name);
    return row + '\n';
}

std::string runsRow(const Experiment& experiment, const RunResult& result,
                    const std::string& varied)
{
    std::string row = fmt::format(
        "{},{},{},{}{},{}", result.run, result.run % experiment.sweep().replicates,
        experiment.seedOf(result.run), varied, csvCell(result.statusText()), result.steps);
    appendCell(row, result.stopTime);
    row += ',' + result.hash;
    for (const Reading& reading : result.readings)
        appendCell(row, reading);
    return row + '\n';
}

std::string summaryHeader(const Experiment& experiment)
{
    const std::vector<MetricSchema> quantities = quantitiesOf(experiment);
    std::string row = variedNames(experiment) + "n,n_timeout";
    for (const MetricSchema& quantity : quantities) {
        for (const char* ending : {"_mean", "_sd", "_ci95"})
            row += ',' + csvCell(quantity.name + ending);
    }
    row += ",n_failed";
    for (const MetricSchema& quantity : quantities)
        row += ',' + csvCell(quantity.name + "_n");
    return row + ",stop_time_median\n";
}

std::string summaryRow(const Summary& summary, const std::string& varied)
{
    std::string row = fmt::format("{}{},{}", varied, summary.count, summary.timedOut);
    std::string counts = fmt::format(",{}", summary.failed);
    for (std::size_t quantity = 0; quantity < summary.statistics.size(); ++quantity) {
        const Estimate estimate = summary.estimate(quantity);
        for (const auto& number : {estimate.mean, estimate.deviation, estimate.margin})
            appendCell(row, number);
        counts += fmt::format(",{}", estimate.count);
    }
    appendCell(counts, summary.stopTimes.median());
    return row + counts + '\n';
}

} // namespace

void writeTables(const SweepFolder& folder)
{
    const Experiment& experiment = folder.experiment();
    OutputFile runs(folder.path() / SweepFolder::runsName);
    OutputFile summaries(folder.path() / SweepFolder::summaryName);
    runs.write(runsHeader(experiment));
    summaries.write(summaryHeader(experiment));

    const std::int64_t replicates = experiment.sweep().replicates;
    for (std::int64_t combination = 0; combination < experiment.combinations(); ++combination) {
        std::optional<Summary> summary;
        std::string varied;
        for (std::int64_t replicate = 0; replicate < replicates; ++replicate) {
            const std::int64_t run = combination * replicates + replicate;
            if (run % 1024 == 0)
                reportProgress("Writing the tables", double(run) / double(experiment.runs()));
            const auto result = folder.journal().find(run);
            if (!result)
                continue;
            if (!summary) {
                summary.emplace(experiment);
                varied = variedValues(experiment, combination);
            }
            summary->add(*result);
            runs.write(runsRow(experiment, *result, varied));
        }
        if (summary)
            summaries.write(summaryRow(*summary, varied));
    }
    runs.flush();
    summaries.flush();
    runs.commit();
    summaries.commit();
}

} // namespace volery
