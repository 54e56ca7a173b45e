#include "volery/run/stop_condition.h"

#include "volery/base/spelling.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/refusal.h"

namespace volery {
namespace {

using Comparison = StopCondition::Comparison;

/// Longer signs come first, since they end like the shorter.
constexpr std::array<std::pair<std::string_view, Comparison>, 7> signs{{
    {"==", Comparison::Equal},
    {"!=", Comparison::NotEqual},
    {"<=", Comparison::AtMost},
    {">=", Comparison::AtLeast},
    {"=", Comparison::Equal},
    {"<", Comparison::Below},
    {">", Comparison::Above},
}};

} // namespace

bool StopCondition::isMetBy(const Reading& reading) const
{
    if (!reading)
        return false;
    switch (comparison) {
    case Comparison::Equal:
        return *reading == threshold;
    case Comparison::NotEqual:
        return *reading != threshold;
    case Comparison::Below:
        return *reading < threshold;
    case Comparison::AtMost:
        return *reading <= threshold;
    case Comparison::Above:
        return *reading > threshold;
    case Comparison::AtLeast:
        break;
    }
    return *reading >= threshold;
}

StopCondition parseStopCondition(std::string_view text, const Scenario& scenario,
                                 const Schemas& schemas)
{
    // The last sign counts, since a group's name may hold one too.
    const std::string_view head = text.substr(0, text.find_last_of("=<>") + 1);
    const Value value = parseValue(trimmed(text.substr(head.size())));
    const auto* threshold = std::get_if<double>(&value.data);
    for (const auto& [sign, comparison] : signs) {
        if (threshold && std::isfinite(*threshold) && head.ends_with(sign)) {
            const std::string_view metric = trimmed(head.substr(0, head.size() - sign.size()));
            return {findMetric(metric, scenario, schemas).name, comparison, *threshold};
        }
    }
    throw wrongValue("a metric, one of == != < <= > >=, and a number, such as \"population == 0\"",
                     {std::string(text)});
}

} // namespace volery
