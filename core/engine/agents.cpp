#include "volery/engine/agents.h"

#include <algorithm>

namespace volery {

void Agents::resize(int rows)
{
    constexpr int widestBatch = 16;
    count = rows;
    const std::size_t padded = rows + widestBatch;
    forEachColumn(
        [padded](auto& column) {
            if (column.size() < padded)
                column.resize(padded);
        },
        *this);
}

void Agents::shapeLike(const Agents& other)
{
    if (dimensions != other.dimensions)
        *this = {.dimensions = other.dimensions};
    own.resize(other.own.size());
    resize(other.count);
}

void Agents::erase(std::span<const int> rows)
{
    if (rows.empty())
        return;
    forEachColumn(
        [&](auto& column) {
            auto to = column.begin() + rows.front();
            for (std::size_t gap = 0; gap < rows.size(); ++gap) {
                const int end = gap + 1 < rows.size() ? rows[gap + 1] : count;
                to = std::copy(column.begin() + rows[gap] + 1, column.begin() + end, to);
            }
        },
        *this);
    count -= static_cast<int>(rows.size());
}

} // namespace volery
