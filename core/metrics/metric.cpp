#include "volery/metrics/metric.h"

#include <algorithm>
#include <iterator>

namespace volery {

MetricSchema MetricDefinition::schema(std::string_view owner) const
{
    return {std::string(owner).append(owner.empty() ? "" : ".").append(name), std::string(unit),
            std::string(help)};
}

const MetricDefinition& definitionOf(std::string_view name)
{
    static constexpr MetricDefinition other{};
    const std::span<const MetricDefinition> all = metricRegistry();
    const auto found = std::ranges::find(all, MetricName(name).metric, &MetricDefinition::name);
    return found == all.end() ? other : *found;
}

std::vector<MetricSchema> metricsOfScope(MetricScope scope, std::string_view owner)
{
    std::vector<MetricSchema> metrics;
    for (const MetricDefinition& metric : metricRegistry()) {
        if (metric.scope == scope && metric.shape == MetricShape::Number)
            metrics.push_back(metric.schema(owner));
    }
    return metrics;
}

const std::vector<MetricSchema>& commonMetrics()
{
    static const std::vector<MetricSchema> metrics = [] {
        std::vector<MetricSchema> all = metricsOfScope(MetricScope::Flock);
        std::ranges::move(metricsOfScope(MetricScope::Run), std::back_inserter(all));
        return all;
    }();
    return metrics;
}

std::vector<std::string> metricsWithHistograms()
{
    std::vector<std::string> names;
    for (const MetricDefinition& metric : metricRegistry()) {
        if (!metric.histogramOf.empty())
            names.emplace_back(metric.histogramOf);
    }
    return names;
}

std::string histogramOf(std::string_view metric)
{
    const MetricName name(metric);
    const std::span<const MetricDefinition> all = metricRegistry();
    return std::ranges::find(all, name.metric, &MetricDefinition::histogramOf)
        ->schema(name.owner.value_or(""))
        .name;
}

MetricName::MetricName(std::string_view name)
    : metric(name)
{
    if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
        owner = name.substr(0, dot);
        metric = name.substr(dot + 1);
    }
}

bool isFlow(std::string_view name)
{
    return definitionOf(name).averaging == Averaging::Rate;
}

std::vector<std::string> flowsAmong(const std::vector<std::string>& names)
{
    std::vector<std::string> flows;
    std::ranges::copy_if(names, std::back_inserter(flows), isFlow);
    return flows;
}

} // namespace volery
