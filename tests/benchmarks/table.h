#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

namespace volery::bench {

/// Prints the median and the range, and returns the median.
inline double printRow(const std::string& label, std::vector<double> values)
{
    std::ranges::sort(values);
    const double median = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    fmt::print("  {:<44}{:>7.2f}   ({:.2f} to {:.2f})", label, median, values.front(),
               values.back());
    return median;
}

/// Ends a row.
inline void printMark(double mark, bool isMet)
{
    fmt::print("   mark {:.3g}: {}\n", mark, isMet ? "met" : "MISSED");
}

} // namespace volery::bench
