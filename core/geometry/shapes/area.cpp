#include "volery/geometry/shapes/area.h"

namespace volery {

Area::Area(const std::vector<Ring>& rings)
{
    std::vector<BoxTree::Entry> entries;
    for (const Ring& ring : rings) {
        forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
            entries.push_back({Box::between(from, to), static_cast<int>(sides_.size())});
            sides_.push_back({from, to});
        });
    }
    tree_ = BoxTree(std::move(entries));
    constexpr std::size_t fewSides = 64;
    const Vec2 size = bounds().size();
    if (sides_.size() > fewSides && std::min(size.x(), size.y()) > 0x1p-20 * magnitude(bounds()))
        chartCells();
}

bool Area::contains(const Vec2& point) const
{
    if (cells_.empty() || !bounds().contains(point))
        return isOddUpTo(point, Box::endless);
    const Cell* const row = &cells_[static_cast<std::size_t>(cellOf(point.y(), 1)) * cellsAcross_];
    const int own = cellOf(point.x(), 0);
    int known = own;
    while (known < cellsAcross_ && row[known] == Cell::Crossed)
        ++known;
    if (known == cellsAcross_)
        return isOddUpTo(point, Box::endless);
    return (row[known] == Cell::Inside) != (known > own && isOddUpTo(point, middleOf(known, 0)));
}

bool Area::isOddUpTo(const Vec2& point, double limit) const
{
    const Box rightward{point, {limit, point.y()}};
    bool odd = false;
    tree_.any([&](const Box& box) { return box.overlaps(rightward); },
              [&](int item) {
                  const Side& side = sides_[item];
                  // An end on the line counts as below it, so that a corner is crossed once or not
                  // at all.
                  const bool straddles = (side.from.y() > point.y()) != (side.to.y() > point.y());
                  if (straddles && side.across(1, point.y()) > point.x())
                      odd = !odd;
                  return false;
              });
    return odd;
}

/// A cell counts as crossed if a side's box overlaps it. Each box marks its four corners, and sums
/// over the grid then give the number of boxes on each cell.
void Area::chartCells()
{
    cellsAcross_ = static_cast<int>(2 * std::sqrt(static_cast<double>(sides_.size())));
    cellsPerUnit_ = Vec2::of([&](int axis) { return cellsAcross_ / bounds().size()[axis]; });
    const std::size_t stride = cellsAcross_ + 1;
    std::vector<int> marks(stride * stride);
    for (const BoxTree::Entry& entry : tree_.entries()) {
        const Box box = entry.box.padded(0x1p-40 * magnitude(entry.box));
        const int left = cellOf(box.low.x(), 0);
        const int right = cellOf(box.high.x(), 0) + 1;
        for (const auto& [row, sign] :
             {std::pair(cellOf(box.low.y(), 1), 1), std::pair(cellOf(box.high.y(), 1) + 1, -1)}) {
            marks[row * stride + left] += sign;
            marks[row * stride + right] -= sign;
        }
    }

    std::vector<int> starting(stride);
    for (int row = 0; row < cellsAcross_; ++row) {
        const std::span<const Crossing> found = crossings(1, middleOf(row, 1));
        std::size_t passed = 0;
        int boxes = 0;
        for (int column = 0; column < cellsAcross_; ++column) {
            boxes += starting[column] += marks[row * stride + column];
            while (passed < found.size() && found[passed].across <= middleOf(column, 0))
                ++passed;
            cells_.push_back(boxes > 0         ? Cell::Crossed
                             : passed % 2 == 1 ? Cell::Inside
                                               : Cell::Outside);
        }
    }
}

int Area::cellOf(double coordinate, int axis) const
{
    const double place = (coordinate - bounds().low[axis]) * cellsPerUnit_[axis];
    return static_cast<int>(std::clamp(place, 0.0, cellsAcross_ - 1.0));
}

double Area::middleOf(int cell, int axis) const
{
    return bounds().low[axis] + (cell + 0.5) / cellsPerUnit_[axis];
}

std::span<const Area::Crossing> Area::crossings(int axis, double level) const
{
    thread_local std::vector<Crossing> found;
    found.clear();
    tree_.any([&](const Box& box) { return box.low[axis] <= level && level < box.high[axis]; },
              [&](int item) {
                  const Side& side = sides_[item];
                  found.push_back({side.across(axis, level), side.to[axis] > level ? 1 : -1});
                  return false;
              });
    std::sort(found.begin(), found.end());
    return found;
}

} // namespace volery
