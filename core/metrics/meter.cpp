#include "volery/metrics/meter.h"

#include "volery/metrics/flock_meter.h"
#include "volery/metrics/zone_meter.h"

#include <unordered_map>

namespace volery {
namespace {

/// Where the items of a list are, by name. It holds views of their names.
class NameIndex {
public:
    template <typename Item>
    void assign(const std::vector<Item>& items)
    {
        indices_.clear();
        for (int index = 0; index < std::ssize(items); ++index)
            indices_.emplace(items[index].name, index);
    }

    std::optional<int> find(std::string_view name) const
    {
        const auto found = indices_.find(name);
        return found == indices_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::unordered_map<std::string_view, int> indices_;
};

} // namespace

std::string_view collectiveState(double polarisation, Reading millingIfAny)
{
    const double milling = millingIfAny.value_or(0);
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
    std::shared_ptr<const Scenario> indexed; ///< By the next two.
    NameIndex groupNames;
    NameIndex zoneNames;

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
        if (indexed != state.scenario) {
            indexed = state.scenario;
            groupNames.assign(scenario.groups);
            zoneNames.assign(scenario.zones);
        }
        if (name.metric == countName || name.metric == flowName) {
            if (const auto index = zoneNames.find(*name.owner)) {
                const Zone& zone = scenario.zones[*index];
                return name.metric == countName ? zones.count(zone, state, workers)
                                                : zones.flow(zone);
            }
        }

        const auto group = groupNames.find(*name.owner);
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
