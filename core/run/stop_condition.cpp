#include "volery/run/stop_condition.h"

#include "volery/base/spelling.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/refusal.h"
#include "volery/scenario/toml_text.h"

namespace volery {

std::string StopCondition::text() const
{
    return metric + ' ' + sign + ' ' + inlineToml({threshold});
}

StopCondition parseStopCondition(std::string_view text, const Scenario& scenario,
                                 const Schemas& schemas)
{
    // Longer signs come first, since they end like the shorter.
    static const std::vector<std::pair<std::string, std::function<bool(double, double)>>> signs{
        {"==", std::equal_to()},      {"!=", std::not_equal_to()}, {"<=", std::less_equal()},
        {">=", std::greater_equal()}, {"=", std::equal_to()},      {"<", std::less()},
        {">", std::greater()}};

    // The last sign counts, since a group's name may hold one too.
    const std::string_view head = text.substr(0, text.find_last_of("=<>") + 1);
    const Value value = parseValue(trimmed(text.substr(head.size())));
    const auto* threshold = std::get_if<double>(&value.data);
    for (const auto& [sign, compare] : signs) {
        if (threshold && std::isfinite(*threshold) && head.ends_with(sign)) {
            const std::string_view metric = trimmed(head.substr(0, head.size() - sign.size()));
            return {findMetric(metric, scenario, schemas).name, sign == "=" ? "==" : sign, compare,
                    *threshold};
        }
    }
    throw wrongValue("a metric, one of == != < <= > >=, and a number, such as \"population == 0\"",
                     {std::string(text)});
}

} // namespace volery
