#include "volery/metrics/zone_meter.h"

#include "volery/metrics/sums.h"

namespace volery {

ZoneTotals ZoneMeter::Totals::ofZone(ItemId zone) const
{
    const auto found = zones.find(zone);
    return found == zones.end() ? ZoneTotals{} : found->second;
}

void ZoneMeter::beginSample(const State& state)
{
    if (current_ && state.time > current_->time)
        previous_ = std::move(current_);
    else if (current_ && state.time < current_->time)
        previous_.reset();
    current_ = Totals{state.time, state.zones};
}

Reading ZoneMeter::count(const Zone& zone, const State& state, const Workers& workers)
{
    if (zone.kind == ZoneKind::Exit)
        return static_cast<double>(current_->ofZone(zone.id).exited);

    const Region& region = regionOf(zone, state.scenario->world);
    return sumOver(state.agents.count, workers,
                   [&](int row) { return region.contains(state.position(row)) ? 1 : 0; });
}

Reading ZoneMeter::flow(const Zone& zone) const
{
    if (zone.kind != ZoneKind::Exit || !previous_)
        return std::nullopt;

    // All of the total is recent if the zone has been made since, perhaps under an old id.
    const ZoneTotals now = current_->ofZone(zone.id);
    const ZoneTotals before = previous_->ofZone(zone.id);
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
