#include "volery/plots/sample_column.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace volery {
namespace {

/// Wide at the bottom, where the nodes are many, and narrow above, where they are few.
constexpr std::size_t childrenOf(std::size_t level)
{
    return level == 1 ? 64 : 4;
}

bool fitsFloat(double value)
{
    return std::isnan(value)
        || (std::abs(value) <= std::numeric_limits<float>::max()
            && static_cast<float>(value) == value);
}

} // namespace

void SampleColumn::Summary::add(const Summary& later)
{
    if (later.count == 0)
        return;
    if (count == 0 || later.lowest < lowest) {
        lowest = later.lowest;
        lowestRow = later.lowestRow;
    }
    if (count == 0 || later.highest >= highest) {
        highest = later.highest;
        highestRow = later.highestRow;
    }
    count += later.count;
    sum += later.sum;
}

void SampleColumn::append(double value)
{
    if (size_ % chunkRows == 0)
        chunks_.push_back({.narrow = std::vector<float>(chunkRows)});
    store(size_++, value);
    for (std::size_t level = 1, nodes = size_; nodes % childrenOf(level) == 0; ++level) {
        nodes /= childrenOf(level);
        levels_.resize(std::max(levels_.size(), level));
        levels_[level - 1].push_back(ofChildren(level, nodes - 1));
    }
}

void SampleColumn::overwrite(std::size_t firstRow, const std::vector<double>& values)
{
    for (std::size_t index = 0; index < values.size(); ++index)
        store(firstRow + index, values[index]);
    std::size_t begin = firstRow;
    std::size_t end = firstRow + values.size();
    for (std::size_t level = 1; level <= levels_.size(); ++level) {
        std::vector<Summary>& nodes = levels_[level - 1];
        begin /= childrenOf(level);
        end = std::min(end / childrenOf(level) + 1, nodes.size());
        for (std::size_t index = begin; index < end; ++index)
            nodes[index] = ofChildren(level, index);
    }
}

void SampleColumn::truncate(std::size_t rows)
{
    size_ = std::min(size_, rows);
    chunks_.resize((size_ + chunkRows - 1) / chunkRows);
    for (std::size_t level = 1, nodes = size_; level <= levels_.size(); ++level) {
        nodes /= childrenOf(level);
        levels_[level - 1].resize(nodes);
    }
}

SampleColumn::Summary SampleColumn::summary(std::size_t begin, std::size_t end) const
{
    // Climbs from `begin` through ever larger nodes, and comes down again to `end`.
    Summary result;
    std::size_t level = 0;
    std::size_t rows = 1;
    while (begin < end) {
        while (begin % (rows * childrenOf(level + 1)) == 0
               && begin + rows * childrenOf(level + 1) <= end)
            rows *= childrenOf(++level);
        while (begin + rows > end)
            rows /= childrenOf(level--);
        const std::size_t first = begin / rows;
        const std::size_t siblings = childrenOf(level + 1);
        const std::size_t stop = std::min(first - first % siblings + siblings, end / rows);
        for (std::size_t index = first; index < stop; ++index)
            result.add(node(level, index));
        begin = stop * rows;
    }
    return result;
}

std::size_t SampleColumn::countBelow(double value) const
{
    const auto rows = std::views::iota(std::size_t{0}, size_);
    return *std::ranges::partition_point(rows,
                                         [&](std::size_t row) { return (*this)[row] < value; });
}

std::size_t SampleColumn::countUpTo(double value) const
{
    return countBelow(std::nextafter(value, std::numeric_limits<double>::infinity()));
}

std::size_t SampleColumn::bytes() const
{
    std::size_t total = chunks_.capacity() * sizeof(Chunk);
    for (const Chunk& chunk : chunks_)
        total += chunk.narrow.capacity() * sizeof(float) + chunk.wide.capacity() * sizeof(double);
    for (const std::vector<Summary>& nodes : levels_)
        total += nodes.capacity() * sizeof(Summary);
    return total;
}

void SampleColumn::store(std::size_t row, double value)
{
    Chunk& chunk = chunks_[row / chunkRows];
    if (chunk.wide.empty() && !fitsFloat(value))
        chunk = {.wide = {chunk.narrow.begin(), chunk.narrow.end()}};
    if (chunk.wide.empty())
        chunk.narrow[row % chunkRows] = static_cast<float>(value);
    else
        chunk.wide[row % chunkRows] = value;
}

SampleColumn::Summary SampleColumn::node(std::size_t level, std::size_t index) const
{
    if (level > 0)
        return levels_[level - 1][index];
    const double value = (*this)[index];
    const auto row = static_cast<std::uint32_t>(index);
    return {std::isnan(value) ? 0U : 1U, row, row, value, value, value};
}

SampleColumn::Summary SampleColumn::ofChildren(std::size_t level, std::size_t index) const
{
    Summary result;
    for (std::size_t child = 0; child < childrenOf(level); ++child)
        result.add(node(level - 1, index * childrenOf(level) + child));
    return result;
}

} // namespace volery
