#include "volery/metrics/metric_list.h"

#include "volery/base/quoting.h"
#include "volery/base/spelling.h"
#include "volery/metrics/metric_finder.h"

#include <set>
#include <span>

namespace volery {
namespace {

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
