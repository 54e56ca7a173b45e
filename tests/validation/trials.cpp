#include "trials.h"

#include "volery/base/installation.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/file.h"

#include <fmt/core.h>

#include <fstream>
#include <iterator>
#include <sstream>

namespace volery::validation {

Scenario example(const std::string& name, const std::vector<std::string>& changes)
{
    const Schemas& schemas = Catalogue::installed().schemas();
    const auto file = installationFolder() / "share/volery/examples" / (name + ".toml");
    Scenario scenario = loadScenario(file, schemas).scenario;
    for (const std::string& change : changes)
        applyEdit(scenario, schemas, SetValues{{parseAssignment(change, scenario, schemas)}});
    return scenario;
}

std::vector<std::vector<double>> publishedRows(const std::string& file)
{
    const auto path = installationFolder() / "tests/validation/reference" / file;
    std::ifstream stream(path);
    std::string line;
    if (!std::getline(stream, line))
        throw RunError(fmt::format("{} cannot be read.", path.string()));

    std::vector<std::vector<double>> rows;
    while (std::getline(stream, line)) {
        std::ranges::replace(line, ',', ' ');
        std::istringstream cells(line);
        rows.emplace_back(std::istream_iterator<double>(cells), std::istream_iterator<double>());
    }
    return rows;
}

std::vector<double> readingsAt(Runner& runner, std::int64_t step)
{
    while (runner.state().step < step)
        runner.advance();
    std::vector<double> values;
    for (const Reading& reading : runner.sample().readings)
        values.push_back(reading.value_or(NAN));
    return values;
}

std::vector<double> settledMeans(Runner& runner, std::int64_t step)
{
    constexpr std::int64_t samples = 50;
    const std::int64_t way = step - runner.state().step;
    std::vector<double> means(runner.metricNames().size());
    for (std::int64_t left = samples - 1; left >= 0; --left) {
        const std::vector<double> values = readingsAt(runner, step - way * left / (2 * samples));
        for (std::size_t metric = 0; metric < means.size(); ++metric)
            means[metric] += values[metric] / samples;
    }
    return means;
}

} // namespace volery::validation
