#pragma once

#include "volery/scenario/value.h"

#include <cstdint>

namespace volery {

inline constexpr std::int64_t mostRuns = 10'000'000;

/// Evenly spaced numbers, both ends included.
struct Span {
    enum class Scale { Linear, Logarithmic };

    double from = 0;
    double to = 0;
    std::int64_t count = 1;
    Scale scale = Scale::Linear;
    bool isWhole = false; ///< Follows from the path, so no file holds it.

    /// Rounded to the decimal that was meant: 0.3, not 0.30000000000000004.
    double at(std::int64_t level) const;
    bool operator==(const Span&) const = default;
};

/// The values that a sweep gives one path. A span's are worked out when they are asked for.
struct Levels {
    std::variant<Value::List, Span> values;

    std::int64_t count() const;
    Value at(std::int64_t level) const;
    bool operator==(const Levels&) const = default;
};

/// Whether a table is meant as a span, and not as the next words of a path.
bool isSpan(const Value& value);

/// A span, a list, or one value. Throws a Refusal.
Levels readLevels(const Value& value);
Value writeLevels(const Levels& levels);

/// As `--set` takes it: TOML, but text without its quotes.
std::string settingText(const Value& value);

} // namespace volery
