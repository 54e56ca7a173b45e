#pragma once

#include "volery/scenario/schema.h"

#include <cstdint>
#include <span>

namespace volery {

/// Equal bins of a round width. Each holds its lower edge, and what misses that by no more than a
/// float's rounding, so agents of one speed share one bin.
struct Bins {
    double from = 0;
    double width = 1;
    int count = 0;

    /// From 20 to 50 bins that cover `range`, its top included.
    static Bins over(Range range);

    double edge(int bin) const;

    /// How many of `sorted` lie before a bin, and how many in each.
    std::int64_t countBefore(int bin, std::span<const double> sorted) const;
    std::vector<std::int64_t> tally(std::span<const double> sorted) const;
};

} // namespace volery
