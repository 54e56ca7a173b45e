#include "volery/metrics/metric_finder.h"

#include "volery/base/error.h"
#include "volery/base/quoting.h"
#include "volery/base/spelling.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/models.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

namespace volery {
namespace {

using Names = std::vector<std::string>;

/// Whatever has metrics at some time in a run, in order of appearance.
struct MetricOwners {
    std::vector<MetricSchema> ofBehaviours; ///< Two behaviours may share one.
    Names groups;
    Names zones;
    Names exits;

    void addBehaviour(const BehaviourSchema& behaviour)
    {
        for (const MetricSchema& metric : behaviour.metrics) {
            if (std::ranges::count(ofBehaviours, metric.name, &MetricSchema::name) == 0)
                ofBehaviours.push_back(metric);
        }
    }

    const Names& inScope(MetricScope scope) const
    {
        return scope == MetricScope::Zone ? zones : scope == MetricScope::Exit ? exits : groups;
    }
};

/// Plays the events through, since they can add, rename and switch by any spelling of a path.
MetricOwners ownersIn(const Scenario& scenario, const Schemas& schemas)
{
    MetricOwners owners;
    std::set<std::pair<const Names*, std::string>> seen;
    const auto add = [&](Names& names, const std::string& name) {
        if (seen.emplace(&names, name).second)
            names.push_back(name);
    };
    const auto note = [&](const Scenario& stage, std::span<const ItemReference> items) {
        if (const BehaviourSchema* behaviour = findSchema(stage, schemas, stage.behaviour))
            owners.addBehaviour(*behaviour);
        for (const ItemReference& item : items) {
            if (item.kind == ItemKind::Group)
                add(owners.groups, itemWithId(stage.groups, item.id).name);
            if (item.kind != ItemKind::Zone)
                continue;
            const Zone& zone = itemWithId(stage.zones, item.id);
            add(owners.zones, zone.name);
            if (zone.kind == ZoneKind::Exit)
                add(owners.exits, zone.name);
        }
    };
    forEachChange(scenario, schemas, note);
    return owners;
}

std::vector<MetricSchema> allMetrics(const MetricOwners& owners)
{
    std::vector<MetricSchema> metrics = commonMetrics();
    const auto add = [&](std::vector<MetricSchema> more) {
        std::ranges::move(more, std::back_inserter(metrics));
    };
    add(owners.ofBehaviours);
    for (const MetricScope scope : {MetricScope::Zone, MetricScope::Exit}) {
        for (const std::string& zone : owners.inScope(scope))
            add(metricsOfScope(scope, zone));
    }
    for (const std::string& group : owners.groups) {
        add(metricsOfScope(MetricScope::Flock, group));
        for (const MetricSchema& metric : owners.ofBehaviours)
            metrics.push_back({group + '.' + metric.name, metric.unit, metric.help});
        add(metricsOfScope(MetricScope::Group, group));
    }
    return metrics;
}

bool includes(const Names& names, std::string_view name)
{
    return std::ranges::any_of(names, [&](const auto& one) { return folded(one) == folded(name); });
}

/// Why a name that the scenario lacks is refused, where there is more to say than a likely slip.
std::string reasonAgainst(const MetricName& name, const MetricOwners& owners,
                          const SchemaList& behaviours)
{
    const std::string metric = folded(name.metric);
    const auto isMeant = [&](const auto& one) { return folded(one.name) == metric; };
    const auto found = std::ranges::find_if(metricRegistry(), isMeant);
    const MetricDefinition meant = found == metricRegistry().end() ? MetricDefinition() : *found;

    if (!name.owner && meant.scope == MetricScope::Group && !owners.groups.empty())
        return fmt::format(" It needs a group, as in \"{}.{}\".", owners.groups[0], meant.name);
    if (!name.owner && meant.isOfZone())
        return fmt::format(" It needs a zone, as in \"ZONE.{}\".", meant.name);
    if (name.owner && includes(owners.zones, *name.owner) && meant.scope == MetricScope::Exit)
        return fmt::format(" Only an exit has a {}.", meant.name);
    if (name.owner && !includes(owners.groups, *name.owner))
        return {};

    if (meant.scope == MetricScope::Run)
        return fmt::format(" \"{}\" is a total for the whole run, not for a group.", meant.name);
    for (const BehaviourSchema& behaviour : behaviours) {
        if (std::ranges::any_of(behaviour.metrics, isMeant))
            return fmt::format(
                " It belongs to the behaviour \"{}\", which this scenario never uses.",
                behaviour.name);
    }
    return {};
}

std::string choices(const MetricOwners& owners)
{
    const auto namesFor = [](MetricScope scope, std::string_view owner) {
        return fmt::format("{}", fmt::join(namesIn(metricsOfScope(scope, owner)), ", "));
    };
    std::string text
        = fmt::format(" The metrics are {}; GROUP.METRIC and {} for {}",
                      fmt::join(namesIn(allMetrics({owners.ofBehaviours})), ", "),
                      namesFor(MetricScope::Group, "GROUP"), fmt::join(owners.groups, ", "));
    for (const MetricScope scope : {MetricScope::Zone, MetricScope::Exit}) {
        if (const Names& zones = owners.inScope(scope); !zones.empty())
            text += fmt::format("; {} for {}", namesFor(scope, "ZONE"), fmt::join(zones, ", "));
    }
    return text + '.';
}

/// Takes one name off the front. The program writes `a,b.count` without quotes, so a piece that is
/// no metric may be the start of one.
const MetricSchema& takeMetric(std::span<const std::string_view>& pieces, MetricFinder& finder)
{
    std::string joined;
    for (std::size_t count = 1; count <= pieces.size(); ++count, joined += ',') {
        joined += pieces[count - 1];
        if (const MetricSchema* metric = finder.find(trimmed(joined))) {
            pieces = pieces.subspan(count);
            return *metric;
        }
    }
    return finder.require(trimmed(pieces.front()));
}

} // namespace

std::vector<std::string> defaultMetrics(const Scenario& scenario, const Schemas& schemas)
{
    const MetricOwners owners = ownersIn(scenario, schemas);
    Names names;
    const auto addDefaults = [&](const std::vector<MetricSchema>& metrics) {
        for (const MetricSchema& metric : metrics) {
            if (definitionOf(metric.name).isDefault)
                names.push_back(metric.name);
        }
    };
    addDefaults(commonMetrics());
    for (const MetricSchema& metric : owners.ofBehaviours)
        addOnce(names, metric.name);
    for (const MetricScope scope : {MetricScope::Zone, MetricScope::Exit, MetricScope::Group}) {
        for (const std::string& owner : owners.inScope(scope))
            addDefaults(metricsOfScope(scope, owner));
    }
    return names;
}

struct MetricFinder::Index {
    MetricOwners owners;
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
    if (const auto common = std::ranges::find(commonMetrics(), name, &MetricSchema::name);
        common != commonMetrics().end())
        return &*common;

    if (!index_) {
        index_ = std::make_unique<Index>(Index{ownersIn(scenario_, schemas_)});
        if (owners_ == MetricsOf::AnyBehaviour) {
            for (const BehaviourSchema& behaviour : behavioursFor(scenario_, schemas_))
                index_->owners.addBehaviour(behaviour);
        }
        index_->metrics = allMetrics(index_->owners);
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
    std::string reason
        = reasonAgainst(MetricName(plain), index_->owners, behavioursFor(scenario_, schemas_));
    if (reason.empty())
        reason = suggestion(plain, namesIn(index_->metrics)) + choices(index_->owners);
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

std::vector<std::string> metricsIn(const std::vector<std::string>& lists, const Scenario& scenario,
                                   const Schemas& schemas)
{
    MetricFinder finder(scenario, schemas);
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const std::string& list : lists) {
        const std::vector<std::string_view> pieces = splitOutsideQuotes(list, ',');
        for (std::span rest(pieces); !rest.empty();) {
            if (const std::string& name = takeMetric(rest, finder).name; seen.insert(name).second)
                names.push_back(name);
        }
    }
    return names;
}

} // namespace volery
