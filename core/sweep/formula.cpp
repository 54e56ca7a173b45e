#include "volery/sweep/formula.h"

#include "volery/base/spelling.h"
#include "volery/scenario/ranges.h"
#include "volery/scenario/refusal.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace volery {
namespace {

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

bool isInName(char letter)
{
    const char lower = char(letter | 0x20);
    return (lower >= 'a' && lower <= 'z') || isDigit(letter) || letter == '_';
}

class FormulaParser {
public:
    FormulaParser(std::string_view text, const std::function<double(std::string_view)>& valueOf)
        : rest_(text)
        , valueOf_(valueOf)
    {
    }

    double whole()
    {
        const double value = sum();
        if (!trimmed(rest_).empty())
            refuse("one of + - * / ^");
        return value;
    }

private:
    bool takes(char sign)
    {
        rest_ = trimmed(rest_);
        const bool isNext = rest_.starts_with(sign);
        rest_.remove_prefix(isNext ? 1 : 0);
        return isNext;
    }

    double sum()
    {
        for (double value = product();;) {
            if (takes('+'))
                value += product();
            else if (takes('-'))
                value -= product();
            else
                return value;
        }
    }

    double product()
    {
        for (double value = power();;) {
            if (takes('*'))
                value *= power();
            else if (takes('/'))
                value /= power();
            else
                return value;
        }
    }

    /// As on paper, -a^2 is -(a^2), and a^b^c is a^(b^c).
    double power()
    {
        if (++depth_ > limits::nesting)
            throw Refusal(fmt::format("may be nested at most {} deep.", limits::nesting));
        double value = takes('-') ? -power() : term();
        if (takes('^'))
            value = std::pow(value, power());
        --depth_;
        return value;
    }

    double bracketed()
    {
        const double value = sum();
        if (!takes(')'))
            refuse("a closing bracket");
        return value;
    }

    double term()
    {
        if (takes('('))
            return bracketed();
        if (!rest_.empty() && (isDigit(rest_[0]) || rest_[0] == '.')) {
            double number = 0;
            const auto [stop, error] = std::from_chars(rest_.begin(), rest_.end(), number);
            if (error != std::errc())
                refuse("a number");
            rest_ = {stop, rest_.end()};
            return number;
        }
        const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, isInName));
        if (name.empty())
            refuse("a number, a name or a bracket");
        rest_.remove_prefix(name.size());
        return folded(name) == "sqrt" && takes('(') ? std::sqrt(bracketed()) : valueOf_(name);
    }

    [[noreturn]] void refuse(std::string_view wanted) const
    {
        const std::string_view next = trimmed(rest_).substr(0, 20);
        throw Refusal(fmt::format("the formula needs {} {}.", wanted,
                                  next.empty() ? "at its end" : fmt::format("at \"{}\"", next)));
    }

    std::string_view rest_;
    const std::function<double(std::string_view)>& valueOf_;
    int depth_ = 0;
};

} // namespace

double evaluate(std::string_view formula, const std::function<double(std::string_view)>& valueOf)
{
    const double value = FormulaParser(formula, valueOf).whole();
    if (!std::isfinite(value))
        throw Refusal("the formula gives no finite number.");
    return value;
}

} // namespace volery
