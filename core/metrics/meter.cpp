#include "volery/metrics/meter.h"

#include "volery/engine/compiled_scenario.h"
#include "volery/metrics/metric_subject.h"

#include <unordered_map>

namespace volery {
namespace {

/// Where the items of a list are, by name. It holds views of their names.
using NameIndex = std::unordered_map<std::string_view, int>;

NameIndex nameIndexOf(const auto& items)
{
    NameIndex indices;
    for (int index = 0; index < std::ssize(items); ++index)
        indices.emplace(items[index].name, index);
    return indices;
}

/// A behaviour's own metric comes first, since later versions may build in one of the same name.
bool isBehavioursOwn(const State& state, std::string_view metric)
{
    return state.compiled
        && std::ranges::count(state.compiled->behaviour->declaration().schema.metrics, metric,
                              &MetricSchema::name)
               > 0;
}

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
    std::vector<const MetricDefinition*> definitions; ///< By name.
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
        zones.beginSample({state.time, state.zones});
    }

    /// Nothing if `state` lacks the owner, or the metric cannot have it.
    std::optional<MetricSubject> subjectOf(const MetricName& name, const MetricDefinition& metric,
                                           const State& state, const Workers& workers)
    {
        if (!name.owner) {
            if (metric.isOfZone() || metric.scope == MetricScope::Group)
                return std::nullopt;
            return MetricSubject{state, workers, everyone, everyone, zones};
        }

        const Scenario& scenario = *state.scenario;
        if (indexed != state.scenario) {
            indexed = state.scenario;
            groupNames = nameIndexOf(scenario.groups);
            zoneNames = nameIndexOf(scenario.zones);
        }
        const NameIndex& owners = metric.isOfZone() ? zoneNames : groupNames;
        const auto found = owners.find(*name.owner);
        if (found == owners.end() || metric.scope == MetricScope::Run)
            return std::nullopt;
        const int index = found->second;
        if (!metric.isOfZone())
            return MetricSubject{state, workers, groups[index], everyone, zones, index};
        return MetricSubject{state, workers, everyone, everyone, zones, {}, &scenario.zones[index]};
    }

    Reading read(std::size_t index, const State& state, const Workers& workers)
    {
        const MetricName name(names[index]);
        const bool isOwn = isBehavioursOwn(state, name.metric);
        const MetricDefinition metric = isOwn ? MetricDefinition() : *definitions[index];
        const std::optional<MetricSubject> subject = subjectOf(name, metric, state, workers);
        if (subject && isOwn)
            return behaviourMetric(state, std::string(name.metric), subject->group);
        return subject && metric.number ? metric.number(*subject) : std::nullopt;
    }
};

Meter::Meter(std::vector<std::string> names)
    : parts_(std::make_unique<Parts>())
{
    for (const std::string& name : names)
        parts_->definitions.push_back(&definitionOf(name));
    parts_->names = std::move(names);
}

Meter::Meter(Meter&&) noexcept = default;
Meter& Meter::operator=(Meter&&) noexcept = default;
Meter::~Meter() = default;

const std::vector<std::string>& Meter::names() const
{
    return parts_->names;
}

void Meter::mark(SampleTotals sample)
{
    parts_->zones.beginSample(std::move(sample));
}

std::vector<Reading> Meter::measure(const State& state, const Workers& workers)
{
    parts_->beginSample(state, workers);
    std::vector<Reading> readings;
    readings.reserve(names().size());
    for (std::size_t index = 0; index < names().size(); ++index)
        readings.push_back(parts_->read(index, state, workers));
    return readings;
}

std::vector<MetricTable> Meter::measureTables(const State& state, const Workers& workers)
{
    parts_->beginSample(state, workers);
    std::vector<MetricTable> tables(names().size());
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const MetricDefinition& metric = *parts_->definitions[index];
        const auto subject = parts_->subjectOf(MetricName(names()[index]), metric, state, workers);
        if (subject && metric.table)
            tables[index] = metric.table(*subject);
    }
    return tables;
}

} // namespace volery
