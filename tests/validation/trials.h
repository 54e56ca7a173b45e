#pragma once

#include "volery/run/runner.h"

#include <functional>

namespace volery::validation {

/// A shipped example, with changes written as for `volery-cli run --set`.
Scenario example(const std::string& name, const std::vector<std::string>& changes = {});

/// The rows of numbers under the heading of a file in the `reference` folder.
std::vector<std::vector<double>> publishedRows(const std::string& file);

/// What `trial` returns for each seed from 1 to `seeds`, on all cores.
template <typename Trial>
auto overSeeds(const Scenario& scenario, int seeds, const std::vector<std::string>& metrics,
               const Trial& trial)
{
    std::vector<std::invoke_result_t<Trial, Runner&>> results(seeds);
    Workers(0).forEach(seeds, [&](int index) {
        Scenario seeded = scenario;
        seeded.seed = index + 1;
        Runner runner(std::move(seeded), Catalogue::installed(), metrics, 1);
        results[index] = trial(runner);
    });
    return results;
}

/// Runs on to `step`, and gives the runner's metrics there. An undefined one is not a number.
std::vector<double> readingsAt(Runner& runner, std::int64_t step);

/// Runs on to `step`, and gives each metric's mean over the second half of the way.
std::vector<double> settledMeans(Runner& runner, std::int64_t step);

/// The mean of `value(item)`; not a number if there are no items.
template <typename Items, typename Value>
double meanOf(const Items& items, const Value& value)
{
    double sum = 0;
    for (const auto& item : items)
        sum += std::invoke(value, item);
    return sum / static_cast<double>(items.size());
}

} // namespace volery::validation
