#include "volery/engine/agents.h"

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
    forEachColumn([&](auto& column) { closeUp(column, rows, count); }, *this);
    count -= static_cast<int>(rows.size());
}

} // namespace volery
