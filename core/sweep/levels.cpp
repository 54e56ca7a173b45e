#include "volery/sweep/levels.h"

#include "volery/plots/axes.h"
#include "volery/scenario/keys.h"
#include "volery/scenario/toml_text.h"

#include <fmt/core.h>

#include <cmath>

namespace volery {
namespace {

using namespace form;

constexpr std::array<std::string_view, 2> scaleNames{"linear", "log"};
constexpr Number end{{-1e15, 1e15}};

/// Twelve digits of the larger end are kept, so that what should be 0 is.
double tidied(double number, double largest)
{
    constexpr int mostDigits = 12;
    if (std::abs(number) <= largest * 1e-12)
        return 0;
    return roundedToDigits(number,
                           std::max(mostDigits - int(std::log10(largest / std::abs(number))), 1));
}

/// As many whole steps as fit.
void countSteps(Span& span, double step)
{
    if (span.scale != Span::Scale::Linear)
        throw Refusal("a log scale takes a count, not a step.", "step");
    const double steps = std::floor(std::abs((span.to - span.from) / step) + 1e-9);
    if (step == 0 || steps >= mostRuns)
        throw Refusal(fmt::format("is so small that it passes the limit of {} runs.", mostRuns),
                      "step");
    span.count = std::int64_t(steps) + 1;
    span.to = tidied(span.from + std::copysign(steps * step, span.to - span.from),
                     std::max(std::abs(span.from), std::abs(span.to)));
}

Span readSpan(const Value& table)
{
    Span span;
    std::optional<std::int64_t> count;
    std::optional<double> step;
    readKeys(
        [&] {
            return Keys{requiredKey("from", span.from, end), requiredKey("to", span.to, end),
                        optionalKey("count", count, Optional{Whole{limits::wholeNumber}}),
                        optionalKey("step", step, Optional{end}),
                        optionalKey("scale", span.scale, Choice<Span::Scale>{scaleNames})};
        },
        table);
    if (count.has_value() == step.has_value())
        throw Refusal("needs a count or a step, and not both.");
    if (span.scale == Span::Scale::Logarithmic && (span.from <= 0 || span.to <= 0))
        throw Refusal("a log scale needs both ends above 0.");
    if (step) {
        countSteps(span, *step);
        return span;
    }
    span.count = *count;
    if (span.count > mostRuns)
        throw Refusal(fmt::format("passes the limit of {} runs.", mostRuns), "count");
    if (span.count == 0 || (span.count == 1 && span.from != span.to))
        throw wrongValue("2 or more, since both ends are included", Whole::write(span.count))
            .under("count");
    return span;
}

} // namespace

double Span::at(std::int64_t level) const
{
    const auto rounded
        = [this](double number) { return isWhole ? std::round(number) + 0.0 : number; };
    if (level == 0 || level + 1 == count)
        return rounded(level == 0 ? from : to);
    const double share = double(level) / double(count - 1);
    return rounded(scale == Scale::Linear
                       ? tidied(std::lerp(from, to, share), std::max(std::abs(from), std::abs(to)))
                       : roundedToDigits(from * std::pow(to / from, share), 9));
}

std::int64_t Levels::count() const
{
    const auto* list = std::get_if<Value::List>(&values);
    return list ? std::ssize(*list) : std::get<Span>(values).count;
}

Value Levels::at(std::int64_t level) const
{
    const auto* list = std::get_if<Value::List>(&values);
    return list ? (*list)[level] : Value{std::get<Span>(values).at(level)};
}

bool isSpan(const Value& value)
{
    const auto holdsEnd = [&](std::string_view name) {
        const Value* given = findEntry(value, name);
        return given && !std::holds_alternative<Value::Table>(given->data);
    };
    return std::holds_alternative<Value::Table>(value.data) && (holdsEnd("from") || holdsEnd("to"));
}

Levels readLevels(const Value& value)
{
    if (isSpan(value))
        return {readSpan(value)};
    const auto* list = std::get_if<Value::List>(&value.data);
    if (isEmpty(value) || (list && list->empty()))
        throw Refusal("needs a list of values, or { from = 0, to = 1, count = 11 }.");
    return {list ? *list : Value::List{value}};
}

Value writeLevels(const Levels& levels)
{
    const auto* span = std::get_if<Span>(&levels.values);
    if (span == nullptr)
        return {std::get<Value::List>(levels.values)};
    Value::Table table{
        {"from", {span->from}}, {"to", {span->to}}, {"count", Whole::write(span->count)}};
    if (span->scale != Span::Scale::Linear)
        table.push_back({"scale", Choice<Span::Scale>{scaleNames}.write(span->scale)});
    return {std::move(table)};
}

std::string settingText(const Value& value)
{
    const auto* text = std::get_if<std::string>(&value.data);
    return text ? *text : inlineToml(value);
}

} // namespace volery
