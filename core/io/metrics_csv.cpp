#include "volery/io/metrics_csv.h"

#include "volery/io/csv.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/rehearsal.h"

#include <algorithm>

namespace volery {

MetricsCsv::MetricsCsv(OutputFile& file, const Runner& runner, const Schemas& schemas)
    : file_(file)
    , schemas_(schemas)
{
    std::string header = "step,time";
    for (const std::string& metric : runner.metricNames())
        header += ',' + csvCell(metric);
    forEachStage(runner.setUp(), schemas, [&](const Scenario& stage) {
        for (const Ramp& ramp : stage.ramps) {
            const Place place = findPlace(onlyToRead(stage), schemas, ramp.path);
            if (std::ranges::find(ramped_, place.target) == ramped_.end()) {
                ramped_.push_back(place.target);
                header += ',' + csvCell(place.path());
            }
        }
    });
    file_.write(header + '\n');
}

void MetricsCsv::record(Runner& runner)
{
    const Sample& sample = runner.sample();
    std::string row;
    const auto append = [&](const Reading& reading) {
        row += ',';
        if (reading)
            appendNumber(row, *reading);
    };
    appendNumber(row, sample.step);
    append(sample.time);
    std::ranges::for_each(sample.readings, append);
    for (const Target& target : ramped_)
        append(rampedValue(target, *runner.state().scenario));
    file_.write(row + '\n');
}

Reading MetricsCsv::rampedValue(const Target& target, const Scenario& scenario) const
{
    if (!target.hasItem(scenario))
        return std::nullopt;
    return numberAt(scenario, schemas_, target.fullPath(scenario));
}

} // namespace volery
