#include "volery/metrics/zone_meter.h"

#include "volery/metrics/sums.h"

namespace volery {
namespace {

ZoneTotals totalsOf(const Zone& zone, const SampleTotals& sample)
{
    const auto found = sample.zones.find(zone.id);
    return found == sample.zones.end() ? ZoneTotals{} : found->second;
}

} // namespace

void ZoneMeter::beginSample(SampleTotals sample)
{
    if (current_ && sample.time > current_->time)
        previous_ = std::move(current_);
    else if (current_ && sample.time < current_->time)
        previous_.reset();
    current_ = std::move(sample);
}

Reading ZoneMeter::count(const Zone& zone, const State& state, const Workers& workers)
{
    if (zone.kind == ZoneKind::Exit)
        return static_cast<double>(totalsOf(zone, *current_).exited);

    const Region& region = regionOf(zone, state.scenario->world);
    return sumOver(state.agents.count, workers,
                   [&](int row) { return region.contains(state.position(row)) ? 1 : 0; });
}

Reading ZoneMeter::flow(const Zone& zone) const
{
    if (zone.kind != ZoneKind::Exit || !previous_)
        return std::nullopt;

    // All of the total is recent if the zone has been made since, perhaps under an old id.
    const ZoneTotals now = totalsOf(zone, *current_);
    const ZoneTotals before = totalsOf(zone, *previous_);
    const std::int64_t exited
        = now.exited - (now.madeAtStep == before.madeAtStep ? before.exited : 0);
    return static_cast<double>(exited) / (current_->time - previous_->time);
}

const Region& ZoneMeter::regionOf(const Zone& zone, const World& world)
{
    auto place = places_.find(zone.id);
    if (place == places_.end() || place->second.shape != zone.shape || place->second.world != world)
        place
            = places_.insert_or_assign(zone.id, Place{zone.shape, world, Region(zone.shape, world)})
                  .first;
    return place->second.region;
}

} // namespace volery
