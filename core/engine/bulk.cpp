#include "volery/engine/bulk.h"

#include <algorithm>

namespace volery {

Bulk bulkOf(const Agents& agents, int axis)
{
    std::array<float, 64> sample{};
    const int size = std::min<int>(agents.count, sample.size());
    if (size == 0)
        return {};
    for (int index = 0; index < size; ++index) {
        const std::int64_t row
            = (2 * index + 1) * std::int64_t{agents.count} / (2 * std::int64_t{size});
        sample[index] = agents.position.axes[axis][row];
    }
    std::sort(sample.begin(), sample.begin() + size);
    const int outermost = size / 16;
    return {sample[size / 2], double{sample[size - 1 - outermost]} - sample[outermost]};
}

} // namespace volery
