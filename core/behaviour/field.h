#pragma once

#include <string>
#include <vector>

namespace volery {

/// A grid of values that tiles the x-y plane of the world, such as a trail. Row 0 is at y = 0.
struct Field {
    std::string name;
    int groupId = -1; ///< The group that it belongs to, or -1 if all share it.
    int columns = 0;
    int rows = 0;
    std::vector<float> values; ///< Row after row.
};

} // namespace volery
