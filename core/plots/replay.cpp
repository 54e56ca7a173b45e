#include "volery/plots/replay.h"

#include "volery/engine/simulation.h"
#include "volery/metrics/metric.h"
#include "volery/run/plot_names.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/place.h"

namespace volery {
namespace {

/// What the item that `now` calls `name` is called in `then`; empty if it is not there.
template <typename Item>
std::optional<std::string> formerName(std::string_view name, const std::vector<Item>& now,
                                      const std::vector<Item>& then)
{
    const auto item = std::ranges::find(now, name, &Item::name);
    if (item == now.end())
        return std::nullopt;
    const auto former = std::ranges::find(then, item->id, &Item::id);
    return former == then.end() ? std::string() : former->name;
}

} // namespace

PastMeter::PastMeter(std::vector<std::string> names, Scenario named, const Schemas& schemas)
    : names_(std::move(names))
    , named_(std::move(named))
    , schemas_(schemas)
{
    for (const std::string& name : names_)
        isMetric_.push_back(metricCalled(name, named_, schemas).has_value());
}

std::optional<Sample> PastMeter::measureAt(std::int64_t step, FrameSource& source,
                                           const std::stop_token& stop)
{
    if (!source.seek(step, stop))
        return std::nullopt;
    return measure(source.state(), source.workers());
}

Sample PastMeter::measure(const State& state, const Workers& workers)
{
    std::vector<std::string> metrics;
    for (std::size_t index = 0; index < names_.size(); ++index) {
        if (isMetric_[index])
            metrics.push_back(metricAsIn(*state.scenario, names_[index]));
    }
    if (metrics != meter_.names())
        meter_ = Meter(std::move(metrics));

    const std::vector<Reading> readings = meter_.measure(state, workers);
    Sample sample{state.step, state.time, {}, state.scenario->world};
    auto reading = readings.begin();
    for (std::size_t index = 0; index < names_.size(); ++index)
        sample.readings.push_back(isMetric_[index] ? *reading++
                                                   : valueIn(*state.scenario, names_[index]));
    return sample;
}

std::string PastMeter::metricAsIn(const Scenario& then, const std::string& name) const
{
    const MetricName parts(name);
    if (!parts.owner)
        return name;
    const std::optional<std::string> owner
        = definitionOf(name).isOfZone() ? formerName(*parts.owner, named_.zones, then.zones)
                                        : formerName(*parts.owner, named_.groups, then.groups);
    return owner ? *owner + '.' + std::string(parts.metric) : name;
}

Reading PastMeter::valueIn(const Scenario& then, const std::string& path) const
{
    if (!namesValue(named_, schemas_, path))
        return numberInEffect(then, schemas_, path);
    const Target target = findPlace(onlyToRead(named_), schemas_, path).target;
    return target.hasItem(then) ? numberInEffect(then, schemas_, target.fullPath(then))
                                : std::nullopt;
}

bool isSameRun(const State& a, const State& b, const Catalogue& catalogue)
{
    const auto next = [&](const State& state) {
        Simulation simulation(state, catalogue, 1);
        simulation.advance();
        return hashOf(simulation.state());
    };
    return next(a) == next(b);
}

} // namespace volery
