#include "volery/scenario/forms.h"

#include "volery/base/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery::form {
namespace {

/// Null unless `value` is a finite number within `range`.
const double* numberIn(const Range& range, const Value& value)
{
    const auto* number = std::get_if<double>(&value.data);
    const bool allowed
        = number && std::isfinite(*number) && *number >= range.min && *number <= range.max;
    return allowed ? number : nullptr;
}

} // namespace

double Number::read(const Value& value) const
{
    if (const double* number = numberIn(range, value))
        return *number;
    const bool unbounded = std::isinf(range.min) && std::isinf(range.max);
    throw wrongValue(unbounded ? "a finite number"
                               : fmt::format("a number from {:g} to {:g}", range.min, range.max),
                     value);
}

std::int64_t Whole::read(const Value& value) const
{
    const double* number = numberIn(range, value);
    if (!number || *number != std::floor(*number))
        throw wrongValue(fmt::format("a whole number from {} to {}", range.min, range.max), value);
    return static_cast<std::int64_t>(*number);
}

bool Flag::read(const Value& value)
{
    if (const auto* flag = std::get_if<bool>(&value.data))
        return *flag;
    throw wrongValue("true or false", value);
}

std::string Text::read(const Value& value)
{
    if (const auto* text = std::get_if<std::string>(&value.data))
        return *text;
    throw wrongValue("text in quotes", value);
}

std::string Name::read(const Value& value)
{
    std::string name = Text::read(value);
    if (name.find('.') != std::string::npos)
        throw wrongValue("a name without dots, which divide the parts of a path", value);
    if (!name.empty() && name.find_first_not_of("0123456789") == std::string::npos)
        throw wrongValue("a name with more than digits, since a number in a path is an id", value);
    if (std::ranges::any_of(name, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }))
        throw wrongValue("a name without tabs, line breaks or other control characters", value);
    return name;
}

std::string Colour::read(const Value& value)
{
    const auto* text = std::get_if<std::string>(&value.data);
    if (text && text->empty())
        return {};
    if (!text || !text->starts_with('#') || (text->size() != 4 && text->size() != 7)
        || text->find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos)
        throw wrongValue("a colour such as \"#4cc9f0\"", value);
    const std::string hex = folded(*text);
    return hex.size() == 7 ? hex : fmt::format("#{0}{0}{1}{1}{2}{2}", hex[1], hex[2], hex[3]);
}

std::size_t choiceIndex(const Value& value, const std::vector<std::string>& names)
{
    const auto* text = std::get_if<std::string>(&value.data);
    if (!text)
        throw wrongValue(fmt::format("one of {}, in quotes", listed(names, "or")), value);
    const auto choice = findSpelled(names, *text);
    if (choice == names.end())
        throw unknownName("choice", *text, names);
    return choice - names.begin();
}

std::span<const std::string_view> componentNames(std::size_t length)
{
    static constexpr std::array<std::string_view, 4> flatAgent{"x", "y", "vx", "vy"};
    static constexpr std::array<std::string_view, 6> agent{"x", "y", "z", "vx", "vy", "vz"};
    if (length == flatAgent.size())
        return flatAgent;
    return std::span(agent).first(length <= 3 || length == agent.size() ? length : 0);
}

Vec3 Point3::read(const Value& value) const
{
    const auto* list = std::get_if<Value::List>(&value.data);
    if (!list || std::ssize(*list) < dimensions.value_or(2)
        || std::ssize(*list) > dimensions.value_or(3)) {
        if (!dimensions)
            throw wrongValue("[x, y] or [x, y, z]", value);
        throw wrongValue(dimensions == 2 ? "two numbers, [x, y]" : "three numbers, [x, y, z]",
                         value);
    }
    Vec3 point;
    for (int axis = 0; axis < std::ssize(*list); ++axis)
        point[axis]
            = within(componentNames(3)[axis], [&] { return Number{range}.read((*list)[axis]); });
    return point;
}

Value Point3::write(const Vec3& point) const
{
    Value::List list{{point.x()}, {point.y()}};
    if (dimensions == 3 || point.z() != 0)
        list.emplace_back().data = point.z();
    return {std::move(list)};
}

const Value::List& elementsOf(const Value& value)
{
    if (const auto* list = std::get_if<Value::List>(&value.data))
        return *list;
    throw wrongValue("a list in square brackets", value);
}

} // namespace volery::form
