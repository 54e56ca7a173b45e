#include "run_options.h"

#include "loading.h"
#include "volery/metrics/metric_finder.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/forms.h"

namespace volery {

std::optional<std::int64_t> wholeOption(const Arguments& arguments, const std::string& option,
                                        const Range& range)
{
    const auto text = arguments.value(option);
    if (!text)
        return std::nullopt;
    return readingOption(option, [&] { return form::Whole{range}.read(parseValue(*text)); });
}

int threadsOf(const Arguments& arguments)
{
    return static_cast<int>(wholeOption(arguments, "threads", {0, 1024}).value_or(0));
}

RunPlan planOf(const Arguments& arguments, const Scenario& scenario, const Schemas& schemas)
{
    RunPlan plan{.steps = wholeOption(arguments, "steps", limits::wholeNumber),
                 .every
                 = wholeOption(arguments, "every", {1, limits::wholeNumber.max}).value_or(1)};
    if (const auto condition = arguments.value("stop-when"))
        plan.stopWhen = readingOption(
            "stop-when", [&] { return parseStopCondition(*condition, scenario, schemas); });
    return plan;
}

std::vector<std::string> metricsOf(const Arguments& arguments, const Scenario& scenario,
                                   const Schemas& schemas)
{
    if (!arguments.has("measure"))
        return defaultMetrics(scenario, schemas);
    return readingOption("measure",
                         [&] { return metricsIn(arguments.values("measure"), scenario, schemas); });
}

} // namespace volery
