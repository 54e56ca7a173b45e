#pragma once

#include <vector>

namespace volery {

/// A grid of values over the x-y plane of the world, such as a trail. Row 0 is at y = 0.
struct Field {
    int columns = 0;
    int rows = 0;
    std::vector<float> values; ///< Row after row.
};

} // namespace volery
