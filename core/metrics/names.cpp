#include "volery/base/error.h"
#include "volery/base/quoting.h"
#include "volery/base/spelling.h"
#include "volery/metrics/metric.h"
#include "volery/metrics/metric_finder.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace volery {
namespace {

using Names = std::vector<std::string>;

/// Each name once, in order of appearance.
class NameList {
public:
    void add(const std::string& name)
    {
        if (known_.insert(name).second)
            names_.push_back(name);
    }

    const Names& all() const { return names_; }

private:
    Names names_;
    std::unordered_set<std::string> known_;
};

/// Whatever can lend its name to a metric at some time in a run, in order of appearance.
struct Cast {
    Names behaviours;
    Names groups;
    Names zones;
    Names exits;
};

/// Plays the events through, since they can add, rename and switch by any spelling of a path.
Cast castOf(const Scenario& scenario, const Schemas& schemas)
{
    NameList behaviours;
    NameList groups;
    NameList zones;
    NameList exits;
    forEachChange(scenario, schemas,
                  [&](const Scenario& stage, std::span<const ItemReference> items) {
                      behaviours.add(stage.behaviour);
                      for (const ItemReference& item : items) {
                          if (item.kind == ItemKind::Group)
                              groups.add(itemWithId(stage.groups, item.id).name);
                          if (item.kind != ItemKind::Zone)
                              continue;
                          const Zone& zone = itemWithId(stage.zones, item.id);
                          zones.add(zone.name);
                          if (zone.kind == ZoneKind::Exit)
                              exits.add(zone.name);
                      }
                  });
    return {behaviours.all(), groups.all(), zones.all(), exits.all()};
}

/// The behaviours' own metrics. Two behaviours may share one.
std::vector<MetricSchema> ownMetrics(const Cast& cast, const Schemas& schemas)
{
    std::vector<MetricSchema> metrics;
    for (const std::string& name : cast.behaviours) {
        const auto behaviour = std::ranges::find(schemas, name, &BehaviourSchema::name);
        if (behaviour == schemas.end())
            continue;
        for (const MetricSchema& metric : behaviour->metrics) {
            if (std::ranges::find(metrics, metric.name, &MetricSchema::name) == metrics.end())
                metrics.push_back(metric);
        }
    }
    return metrics;
}

std::string owned(std::string_view owner, std::string_view metric)
{
    return fmt::format("{}.{}", owner, metric);
}

std::vector<MetricSchema> allMetrics(const Cast& cast, const Schemas& schemas)
{
    std::vector<MetricSchema> bare = commonMetrics();
    std::ranges::copy(ownMetrics(cast, schemas), std::back_inserter(bare));

    std::vector<MetricSchema> metrics = bare;
    for (const std::string& zone : cast.zones) {
        metrics.push_back({owned(zone, countName), "agents",
                           "Agents inside the zone or, for an exit, all that it has removed."});
    }
    for (const std::string& exit : cast.exits) {
        metrics.push_back({owned(exit, flowName), "agents/time",
                           "The rate at which the exit removed agents since the last sample."});
    }
    for (const std::string& group : cast.groups) {
        for (const MetricSchema& metric : bare) {
            if (const auto common = commonMetric(metric.name); !common || !isRunTotal(*common))
                metrics.push_back({owned(group, metric.name), metric.unit, metric.help});
        }
        metrics.push_back({owned(group, frontnessName), "",
                           "The group's mean rank along the flock's heading: 0 last, 1 first."});
    }
    return metrics;
}

bool includes(const Names& names, std::string_view name)
{
    return std::ranges::any_of(names, [&](const auto& one) { return folded(one) == folded(name); });
}

/// Why a name that the scenario lacks is refused, where there is more to say than a likely slip.
std::string reasonAgainst(const MetricName& name, const Cast& cast, const Schemas& schemas)
{
    const std::string metric = folded(name.metric);
    const auto isMeant = [&](const MetricSchema& one) { return folded(one.name) == metric; };

    if (!name.owner && metric == frontnessName && !cast.groups.empty())
        return fmt::format(" It needs a group, as in \"{}\".", owned(cast.groups[0], metric));
    if (!name.owner && (metric == countName || metric == flowName))
        return fmt::format(" It needs a zone, as in \"{}\".", owned("ZONE", metric));
    if (name.owner && includes(cast.zones, *name.owner) && metric == flowName)
        return " Only an exit has a flow.";
    if (name.owner && !includes(cast.groups, *name.owner))
        return {};

    if (const auto total = std::ranges::find_if(commonMetrics(), isMeant);
        total != commonMetrics().end())
        return fmt::format(" \"{}\" is a total for the whole run, not for a group.", total->name);
    for (const BehaviourSchema& behaviour : schemas) {
        if (std::ranges::any_of(behaviour.metrics, isMeant))
            return fmt::format(
                " It belongs to the behaviour \"{}\", which this scenario never uses.",
                behaviour.name);
    }
    return {};
}

std::string choices(const Cast& cast, const Schemas& schemas)
{
    Names bare;
    for (const MetricSchema& metric : allMetrics({.behaviours = cast.behaviours}, schemas))
        bare.push_back(metric.name);

    std::string text = fmt::format(" The metrics are {}; GROUP.METRIC and GROUP.frontness for {}",
                                   fmt::join(bare, ", "), fmt::join(cast.groups, ", "));
    if (!cast.zones.empty())
        text += fmt::format("; ZONE.count for {}", fmt::join(cast.zones, ", "));
    if (!cast.exits.empty())
        text += fmt::format("; ZONE.flow for {}", fmt::join(cast.exits, ", "));
    return text + '.';
}

} // namespace

const std::vector<MetricSchema>& commonMetrics()
{
    static const std::vector<MetricSchema> metrics{
        {"population", "agents", "How many agents are alive."},
        {"polarisation", "", "How well the moving agents' headings agree, from 0 to 1."},
        {"cohesion", "", "The share of all agents that the largest cluster holds."},
        {"spread", "length", "How far agents are from their centre, on average."},
        {"milling", "", "How well the moving agents circle their centre together, from 0 to 1."},
        {"nearest_neighbour", "length", "How far agents are from the closest other, on average."},
        {"clusters", "", "How many linked sets of agents there are; a lone agent is one."},
        {"speed", "length/time", "How fast agents move, on average."},
        {"centre_x", "length", "The x of the agents' centre."},
        {"centre_y", "length", "The y of the agents' centre."},
        {"centre_z", "length", "The z of the agents' centre; 0 in a flat world."},
        {"heading", "degrees", "Where the mean heading points, anticlockwise from +x."},
        {"births", "agents", "Agents born, released or added by sources since the start."},
        {"deaths", "agents", "Agents that have died or been removed since the start."},
        {"dropped_births", "agents", "Births lost since the start because the world was full."},
    };
    return metrics;
}

std::optional<Metric> commonMetric(std::string_view name)
{
    const auto& metrics = commonMetrics();
    const auto found = std::ranges::find(metrics, name, &MetricSchema::name);
    if (found == metrics.end())
        return std::nullopt;
    return static_cast<Metric>(found - metrics.begin());
}

std::vector<std::string> defaultMetrics(const Scenario& scenario, const Schemas& schemas)
{
    const Cast cast = castOf(scenario, schemas);
    Names names;
    for (int index = 0; index <= static_cast<int>(Metric::Speed); ++index)
        names.push_back(commonMetrics()[index].name);
    for (const MetricSchema& metric : ownMetrics(cast, schemas))
        addOnce(names, metric.name);
    for (const std::string& zone : cast.zones)
        names.push_back(owned(zone, countName));
    return names;
}

struct MetricFinder::Index {
    Cast cast;
    std::vector<MetricSchema> metrics;
    std::unordered_map<std::string_view, const MetricSchema*> byName;
    std::unordered_map<std::string, const MetricSchema*> byFoldedName;

    const MetricSchema* find(std::string_view name) const
    {
        if (const auto exact = byName.find(name); exact != byName.end())
            return exact->second;
        const auto alike = byFoldedName.find(folded(name));
        return alike == byFoldedName.end() ? nullptr : alike->second;
    }
};

MetricFinder::MetricFinder(const Scenario& scenario, const Schemas& schemas, MetricsOf owners)
    : scenario_(scenario)
    , schemas_(schemas)
    , owners_(owners)
{
}

MetricFinder::MetricFinder(MetricFinder&&) noexcept = default;
MetricFinder::~MetricFinder() = default;

const MetricSchema* MetricFinder::find(std::string_view name)
{
    if (const auto common = commonMetric(name))
        return &commonMetrics()[static_cast<int>(*common)];

    if (!index_) {
        index_ = std::make_unique<Index>(Index{castOf(scenario_, schemas_)});
        if (owners_ == MetricsOf::AnyBehaviour)
            std::ranges::copy(namesIn(schemas_), std::back_inserter(index_->cast.behaviours));
        index_->metrics = allMetrics(index_->cast, schemas_);
        for (const MetricSchema& metric : index_->metrics) {
            index_->byName.emplace(metric.name, &metric);
            index_->byFoldedName.emplace(folded(metric.name), &metric);
        }
    }
    // As it is written first, since a name may have quote marks of its own.
    const MetricSchema* metric = index_->find(name);
    return metric ? metric : index_->find(unquoted(name));
}

const MetricSchema& MetricFinder::require(std::string_view name)
{
    if (const MetricSchema* metric = find(name))
        return *metric;
    const std::string plain = unquoted(name);
    std::string reason = reasonAgainst(MetricName(plain), index_->cast, schemas_);
    if (reason.empty())
        reason = suggestion(plain, namesIn(index_->metrics)) + choices(index_->cast, schemas_);
    throw InputError(fmt::format("There is no metric \"{}\".{}", plain, reason));
}

MetricSchema findMetric(std::string_view name, const Scenario& scenario, const Schemas& schemas,
                        MetricsOf owners)
{
    return MetricFinder(scenario, schemas, owners).require(name);
}

std::vector<MetricSchema> findMetrics(const std::vector<std::string>& names,
                                      const Scenario& scenario, const Schemas& schemas,
                                      MetricsOf owners)
{
    MetricFinder finder(scenario, schemas, owners);
    std::vector<MetricSchema> metrics;
    metrics.reserve(names.size());
    for (const std::string& name : names)
        metrics.push_back(finder.require(name));
    return metrics;
}

} // namespace volery
