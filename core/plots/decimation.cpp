#include "volery/plots/decimation.h"

#include <algorithm>
#include <cmath>

namespace volery {

std::vector<std::size_t> rowsToDraw(const SampleColumn& x, const SampleColumn& y, Range shown,
                                    int dots)
{
    const std::size_t begin = x.countBelow(shown.min);
    const std::size_t end = x.countUpTo(shown.max);
    std::vector<std::size_t> rows;
    const auto keep = [&](std::size_t row) {
        if (rows.empty() || row > rows.back())
            rows.push_back(row);
    };
    if (begin > 0)
        keep(begin - 1);

    // Spans are powers of two, so that a curve holds still as it grows or is panned.
    const double width = (shown.max - shown.min) / std::max(dots, 1);
    const double span = std::exp2(std::round(std::log2(width)));
    for (std::size_t first = begin, stop = 0; first < end; first = stop) {
        stop = std::clamp(x.countBelow((std::floor(x[first] / span) + 1) * span), first + 1, end);
        if (first == begin || std::isnan(y[first]))
            keep(first);
        if (const SampleColumn::Summary part = y.summary(first, stop); part.count > 0) {
            keep(std::min(part.lowestRow, part.highestRow));
            keep(std::max(part.lowestRow, part.highestRow));
        }
        if (stop == end || std::isnan(y[stop - 1]))
            keep(stop - 1);
    }
    if (end < x.size())
        keep(end);
    return rows;
}

} // namespace volery
