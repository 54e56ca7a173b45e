#include "volery/engine/agents.h"

namespace volery {

void Agents::resize(int rows)
{
    constexpr int widestBatch = 16;
    const int firstNew = std::min(count, rows);
    count = rows;
    if (remainders)
        remainders->own.resize(own.size());
    const std::size_t padded = rows + widestBatch;
    forEachColumn(
        [padded](auto& column) {
            if (column.size() < padded)
                column.resize(padded);
        },
        *this);
    forEachRemainderColumn(
        [&](auto& column) { std::fill(column.begin() + firstNew, column.begin() + rows, 0.F); },
        *this);
}

void Agents::keepRemainders()
{
    if (remainders)
        return;
    remainders.emplace();
    resize(count);
}

void Agents::shapeLike(const Agents& other)
{
    if (dimensions != other.dimensions)
        *this = {.dimensions = other.dimensions};
    own.resize(other.own.size());
    if (!other.remainders)
        remainders.reset();
    else if (!remainders)
        remainders.emplace();
    resize(other.count);
}

void Agents::erase(std::span<const int> rows)
{
    forEachColumn([&](auto& column) { closeUp(column, rows, count); }, *this);
    count -= static_cast<int>(rows.size());
}

} // namespace volery
