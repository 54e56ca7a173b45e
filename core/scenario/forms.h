#pragma once

#include "volery/geometry/vector.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/refusal.h"

#include <cstdint>
#include <limits>
#include <optional>
#include <span>

/// A form turns one kind of member into a Value and back. Its `read` throws a Refusal for whatever
/// is not allowed, so it is also the one place where that kind is checked.
namespace volery::form {

enum class Numeric { No, Real, Whole };

struct Number {
    static constexpr Numeric numeric = Numeric::Real;
    Range range;

    double read(const Value& value) const;
    static Value write(double number) { return {number}; }
};

inline constexpr Number anyNumber{
    {-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()}};

struct Whole {
    static constexpr Numeric numeric = Numeric::Whole;
    Range range;

    std::int64_t read(const Value& value) const;
    static Value write(std::integral auto number) { return {static_cast<double>(number)}; }
};

struct Flag {
    static bool read(const Value& value);
    static Value write(bool flag) { return {flag}; }
};

struct Text {
    static std::string read(const Value& value);
    static Value write(const std::string& text) { return {text}; }
};

/// Text that can be part of a path.
struct Name : Text {
    static std::string read(const Value& value);
};

/// "#rrggbb", or empty.
struct Colour : Text {
    static std::string read(const Value& value);
};

/// The index of the one of `names` that `value` spells.
std::size_t choiceIndex(const Value& value, const std::vector<std::string>& names);

template <typename Enum>
struct Choice {
    std::span<const std::string_view> names; ///< In the enum's order.

    Enum read(const Value& value) const
    {
        return static_cast<Enum>(choiceIndex(value, {names.begin(), names.end()}));
    }
    Value write(Enum choice) const { return {std::string(names[static_cast<int>(choice)])}; }
};

/// What paths call the parts of a vector or of a given agent, by the length of the list.
std::span<const std::string_view> componentNames(std::size_t length);

/// Two or three numbers; z is 0 where there are two.
struct Point3 {
    Range range = limits::coordinate;
    std::optional<int> dimensions; ///< Default: either will do.

    Vec3 read(const Value& value) const;
    Value write(const Vec3& point) const;
};

struct Point2 {
    Range range = limits::coordinate;

    Vec2 read(const Value& value) const { return flat(Point3{range, 2}.read(value)); }
    static Value write(const Vec2& point) { return Point3{}.write(lifted(point)); }
};

template <typename Form>
constexpr Numeric numericOf()
{
    if constexpr (requires { Form::numeric; })
        return Form::numeric;
    else
        return Numeric::No;
}

/// Keys deal with the empty value before a form reads, so only writing meets it.
template <typename Form>
struct Optional {
    static constexpr Numeric numeric = numericOf<Form>();
    Form form;

    auto read(const Value& value) const { return form.read(value); }
    Value write(const auto& member) const { return member ? form.write(*member) : Value{}; }
};
template <typename Form>
Optional(Form) -> Optional<Form>;

const Value::List& elementsOf(const Value& value);

template <typename Form>
struct ListOf {
    Form form;

    auto read(const Value& value) const
    {
        const Value::List& elements = elementsOf(value);
        std::vector<decltype(form.read(value))> list;
        list.reserve(elements.size());
        for (const Value& element : elements)
            list.push_back(within(std::to_string(list.size()), [&] { return form.read(element); }));
        return list;
    }

    Value write(const auto& members) const
    {
        Value::List list;
        list.reserve(members.size());
        for (const auto& member : members)
            list.push_back(form.write(member));
        return {std::move(list)};
    }
};

} // namespace volery::form
