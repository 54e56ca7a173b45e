#include "volery/metrics/zone_meter.h"

#include "volery/metrics/sums.h"

namespace volery {

std::int64_t ZoneMeter::Totals::exited(ItemId zone) const
{
    const auto tally = zones.find(zone);
    return tally == zones.end() ? 0 : tally->second.exited;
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
        return static_cast<double>(current_->exited(zone.id));

    const Region& region = regionOf(zone, state.scenario->world);
    return sumOver(state.agents.count, workers,
                   [&](int row) { return region.contains(state.position(row)) ? 1 : 0; });
}

Reading ZoneMeter::flow(const Zone& zone) const
{
    if (zone.kind != ZoneKind::Exit || !previous_)
        return std::nullopt;

    // A total falls only when the zone has been made anew, and then all of it is recent.
    const std::int64_t now = current_->exited(zone.id);
    const std::int64_t before = previous_->exited(zone.id);
    const std::int64_t exited = now >= before ? now - before : now;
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
