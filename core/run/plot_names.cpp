#include "volery/run/plot_names.h"

#include "volery/metrics/meter.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/place.h"
#include "volery/scenario/rehearsal.h"
#include "volery/scenario/spelling.h"

#include <fmt/core.h>

namespace volery {
namespace {

bool isEverANumber(const std::string& path, const Scenario& scenario, const Schemas& schemas)
{
    bool found = false;
    forEachStage(scenario, schemas, [&](const Scenario& stage) {
        found = found
             || (namesValue(stage, schemas, path)
                 && findPlace(onlyToRead(stage), schemas, path).numeric() != form::Numeric::No);
    });
    return found;
}

void checkMetric(const std::string& name, const std::string& path, std::string_view advice,
                 const Scenario& scenario, const Schemas& schemas)
{
    try {
        findMetric(name, scenario, schemas, MetricsOf::AnyBehaviour);
    } catch (const InputError& error) {
        throw Refusal(fmt::format("{}{}", error.what(), advice), path);
    }
}

} // namespace

void checkPlotNames(const Scenario& scenario, const Schemas& schemas)
{
    for (std::size_t index = 0; index < scenario.plots.size(); ++index) {
        const std::string& x = scenario.plots[index].x;
        const std::vector<std::string>& y = scenario.plots[index].y;
        if (folded(x) != "time" && folded(x) != "step" && !isEverANumber(x, scenario, schemas))
            checkMetric(x, fmt::format("plot.{}.x", index),
                        " x may also be time, step or the path of a number.", scenario, schemas);
        for (std::size_t curve = 0; curve < y.size(); ++curve)
            checkMetric(y[curve], fmt::format("plot.{}.y.{}", index, curve), {}, scenario, schemas);
    }
}

} // namespace volery
