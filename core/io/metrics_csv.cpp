#include "volery/io/metrics_csv.h"

#include "volery/io/csv.h"
#include "volery/run/runner.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/rehearsal.h"

#include <algorithm>

namespace volery {

MetricsCsv::MetricsCsv(OutputFile& file, const Scenario& run, const State& first,
                       const Schemas& schemas, const std::vector<std::string>& metrics,
                       std::optional<Meter> meter)
    : file_(file)
    , schemas_(schemas)
    , meter_(std::move(meter))
{
    std::string header = "step,time";
    for (const std::string& metric : metrics)
        header += ',' + csvCell(metric);
    const auto addRamps = [&](const Scenario& stage) {
        for (const Ramp& ramp : stage.ramps) {
            const Place place = findPlace(onlyToRead(stage), schemas, ramp.path);
            if (std::ranges::find(ramped_, place.target) == ramped_.end()) {
                ramped_.push_back(place.target);
                header += ',' + csvCell(place.path());
            }
        }
    };
    forEachStage(run, schemas, addRamps);
    addRamps(*first.scenario); // a live run's edits are not among its set-up's events
    file_.write(header + '\n');
}

void MetricsCsv::record(Runner& runner)
{
    const State& state = runner.state();
    const std::vector<Reading> readings
        = meter_ ? meter_->measure(state, runner.simulation().workers()) : runner.sample().readings;
    std::string row;
    const auto append = [&](const Reading& reading) {
        row += ',';
        if (reading)
            appendNumber(row, *reading);
    };
    appendNumber(row, state.step);
    append(state.time);
    std::ranges::for_each(readings, append);
    for (const Target& target : ramped_)
        append(rampedValue(target, *state.scenario));
    file_.write(row + '\n');
}

Reading MetricsCsv::rampedValue(const Target& target, const Scenario& scenario) const
{
    if (!target.hasItem(scenario))
        return std::nullopt;
    return numberAt(scenario, schemas_, target.fullPath(scenario));
}

} // namespace volery
