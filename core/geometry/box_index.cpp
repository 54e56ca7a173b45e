#include "volery/geometry/box_index.h"

#include <numeric>

namespace volery {

BoxIndex::BoxIndex(std::vector<BoxTree::Entry> entries, const Box& focus, const BoxIndex* base)
    : tree_(std::move(entries))
    , base_(base)
    , bounds_(tree_.bounds().united(base != nullptr ? base->bounds_ : Box{}))
{
    if (tree_.entries().empty())
        return;
    chooseCells(tree_.bounds().intersected(focus));
    fillCells();
}

/// About two cells for each entry, or fewer if large boxes would be listed too many times.
void BoxIndex::chooseCells(const Box& area)
{
    const double wanted = 2 * static_cast<double>(tree_.entries().size()) + 64;
    const Vec2 size = area.size();
    const double side = std::max(std::sqrt(size.x() * size.y() / wanted), magnitude(size) / wanted);
    if (area.isEmpty() || !std::isnormal(side))
        return;

    corner_ = area.low;
    for (cellsPerUnit_ = 1 / side;; cellsPerUnit_ /= 2) {
        lastCell_ = Vec2::of([&](int axis) { return std::floor(size[axis] * cellsPerUnit_); });
        double listings = 0;
        for (const BoxTree::Entry& entry : tree_.entries()) {
            const Cells cells = cellsUnder(entry.box);
            listings += (cells.lastColumn - cells.firstColumn + 1.0)
                      * (cells.lastRow - cells.firstRow + 1.0);
        }
        if (listings <= 4 * wanted)
            break;
    }
    columns_ = static_cast<int>(lastCell_.x()) + 1;
}

void BoxIndex::fillCells()
{
    const auto forEachListing = [this](const auto& visit) {
        for (int place = 0; place < std::ssize(tree_.entries()); ++place) {
            const Cells cells = cellsUnder(tree_.entries()[place].box);
            for (int row = cells.firstRow; row <= cells.lastRow; ++row) {
                for (int column = cells.firstColumn; column <= cells.lastColumn; ++column)
                    visit(row * columns_ + column, place);
            }
        }
    };
    const auto rows = static_cast<std::size_t>(lastCell_.y()) + 1;
    starts_.assign(rows * columns_ + 1, 0);
    forEachListing([this](int cell, int) { ++starts_[cell]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    listed_.resize(starts_.back());
    forEachListing([this](int cell, int place) { listed_[--starts_[cell]] = place; });
}

} // namespace volery
