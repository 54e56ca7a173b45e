#include "volery/plots/bins.h"

#include "volery/plots/axes.h"

#include <algorithm>
#include <cmath>

namespace volery {
namespace {

constexpr double edgeSlack = 1e-4;

} // namespace

Bins Bins::over(Range range)
{
    const double width = roundStepAbove((range.max - range.min) / 50);
    const double first = std::floor(range.min / width + edgeSlack);
    return {first * width, width, int(std::floor(range.max / width + edgeSlack) - first) + 1};
}

double Bins::edge(int bin) const
{
    // 0.3, not three times 0.1.
    return roundedToDigits((std::round(from / width) + bin) * width, 12);
}

std::int64_t Bins::countBefore(int bin, std::span<const double> sorted) const
{
    return std::ranges::lower_bound(sorted, edge(bin) - edgeSlack * width) - sorted.begin();
}

std::vector<std::int64_t> Bins::tally(std::span<const double> sorted) const
{
    std::vector<std::int64_t> counts(count);
    for (int bin = 0; bin < count; ++bin)
        counts[bin] = countBefore(bin + 1, sorted) - countBefore(bin, sorted);
    return counts;
}

} // namespace volery
