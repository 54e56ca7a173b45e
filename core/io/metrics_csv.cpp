#include "volery/io/metrics_csv.h"

#include "volery/io/csv.h"
#include "volery/run/frame_source.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/paths.h"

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
    std::set<Target> known;
    ItemIndex index; // It is not told of removals, and searches when it is in doubt.
    const auto add = [&](const Scenario& stage, const Ramp& ramp) {
        const Place place = findPlace(onlyToRead(stage), schemas, ramp.path, &index);
        if (known.insert(place.target).second) {
            ramped_.push_back(place.target);
            header += ',' + csvCell(place.path());
        }
    };
    forEachChange(run, schemas, [&](const Scenario& stage, std::span<const ItemReference> items) {
        for (const ItemReference& item : items) {
            index.update(stage, item);
            if (item.kind == ItemKind::Ramp)
                add(stage, itemWithId(stage.ramps, item.id));
        }
    });
    // A live run's edits are not among its set-up's events.
    for (const Ramp& ramp : first.scenario->ramps)
        add(*first.scenario, ramp);
    file_.write(header + '\n');
}

void MetricsCsv::record(FrameSource& source)
{
    const State& state = source.state();
    const std::vector<Reading> readings
        = meter_ ? meter_->measure(state, source.workers()) : source.sample().readings;
    std::string row;
    appendNumber(row, state.step);
    appendCell(row, state.time);
    for (const Reading& reading : readings)
        appendCell(row, reading);
    for (const Target& target : ramped_)
        appendCell(row, rampedValue(target, *state.scenario));
    file_.write(row + '\n');
}

Reading MetricsCsv::rampedValue(const Target& target, const Scenario& scenario) const
{
    if (!target.hasItem(scenario))
        return std::nullopt;
    // By its id, an item is found without a search.
    const std::string owner
        = target.item ? joinedPath(nameOf(target.item->kind), std::to_string(target.item->id)) : "";
    return numberAt(scenario, schemas_, joinedPath(owner, target.path));
}

} // namespace volery
