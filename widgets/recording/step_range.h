#pragma once

#include <cstdint>

namespace volery {

/// The samples `first`, `first + every` and so on, and `last`.
struct StepRange {
    std::int64_t first = 0;
    std::int64_t last = 0;
    std::int64_t every = 1;

    std::int64_t samples() const { return (last - first + every - 1) / every + 1; }
};

} // namespace volery
