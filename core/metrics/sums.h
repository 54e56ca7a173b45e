#pragma once

#include "volery/engine/workers.h"

#include <algorithm>
#include <vector>

namespace volery {

/// Fewer agents than this are not worth waking another thread for.
constexpr int rowsPerChunk = 8192;

/// The sum of `term(row)` over the rows below `count`. Chunks are fixed and added in order, so the
/// bits do not depend on the number of threads.
template <typename Term>
auto sumOver(int count, const Workers& workers, const Term& term)
{
    using Sum = decltype(term(0));
    std::vector<Sum> chunks((count + rowsPerChunk - 1) / rowsPerChunk);
    workers.forEach(static_cast<int>(chunks.size()), [&](int chunk) {
        Sum sum{};
        const int end = std::min(count, (chunk + 1) * rowsPerChunk);
        for (int row = chunk * rowsPerChunk; row < end; ++row)
            sum += term(row);
        chunks[chunk] = sum;
    });

    Sum total{};
    for (const Sum& sum : chunks)
        total += sum;
    return total;
}

} // namespace volery
