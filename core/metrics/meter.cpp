#include "volery/metrics/meter.h"

#include "volery/metrics/flock_meter.h"
#include "volery/metrics/zone_meter.h"

namespace volery {
namespace {

template <typename Item>
std::optional<int> indexOf(const std::vector<Item>& items, std::string_view name)
{
    const auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end())
        return std::nullopt;
    return static_cast<int>(found - items.begin());
}

} // namespace

std::string_view collectiveState(double polarisation, double milling)
{
    constexpr double low = 0.35;
    constexpr double high = 0.65;
    if (polarisation > high && milling < low)
        return "polarised";
    if (milling > high && polarisation < low)
        return "milling";
    if (polarisation < low && milling < low)
        return "swarm";
    return "in transition";
}

struct Meter::Parts {
    std::vector<std::string> names;
    FlockMeter everyone;
    std::vector<FlockMeter> groups; ///< As in the scenario of the current sample.
    ZoneMeter zones;

    void beginSample(const State& state, const Workers& workers)
    {
        everyone.beginSample(state, std::nullopt, workers);
        groups.resize(state.scenario->groups.size());
        for (int group = 0; group < std::ssize(groups); ++group)
            groups[group].beginSample(state, group, workers);
        zones.beginSample(state);
    }

    Reading read(const MetricName& name, const State& state, const Workers& workers)
    {
        if (!name.owner)
            return readFlock(name.metric, std::nullopt, state);

        const Scenario& scenario = *state.scenario;
        if (name.metric == countName || name.metric == flowName) {
            if (const auto index = indexOf(scenario.zones, *name.owner)) {
                const Zone& zone = scenario.zones[*index];
                return name.metric == countName ? zones.count(zone, state, workers)
                                                : zones.flow(zone);
            }
        }

        const auto group = indexOf(scenario.groups, *name.owner);
        if (!group)
            return std::nullopt;
        if (name.metric == frontnessName)
            return everyone.frontness(*group);
        return readFlock(name.metric, group, state);
    }

    Reading readFlock(std::string_view name, std::optional<int> group, const State& state)
    {
        const std::optional<Metric> metric = commonMetric(name);
        if (!metric)
            return behaviourMetric(state, std::string(name), group);
        if (!group)
            return everyone.read(*metric);
        return isRunTotal(*metric) ? std::nullopt : groups[*group].read(*metric);
    }
};

Meter::Meter(std::vector<std::string> names)
    : parts_(std::make_unique<Parts>())
{
    parts_->names = std::move(names);
}

Meter::Meter(Meter&&) noexcept = default;
Meter& Meter::operator=(Meter&&) noexcept = default;
Meter::~Meter() = default;

const std::vector<std::string>& Meter::names() const
{
    return parts_->names;
}

void Meter::mark(const State& state)
{
    parts_->zones.beginSample(state);
}

std::vector<Reading> Meter::measure(const State& state, const Workers& workers)
{
    parts_->beginSample(state, workers);
    std::vector<Reading> readings;
    readings.reserve(names().size());
    for (const std::string& name : names())
        readings.push_back(parts_->read(MetricName(name), state, workers));
    return readings;
}

} // namespace volery
