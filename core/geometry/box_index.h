#pragma once

#include "volery/geometry/box_tree.h"

namespace volery {

/// Finds the items near a place. A grid answers queries of small boxes at once; large ones, and
/// those where the grid is crowded, go to a tree. An item may be offered more than once.
class BoxIndex {
public:
    BoxIndex() = default;

    /// The grid covers only `focus`, but items and queries may lie anywhere. Queries also find the
    /// items of `base`, which must outlive it.
    BoxIndex(std::vector<BoxTree::Entry> entries, const Box& focus, const BoxIndex* base = nullptr);

    /// Of its own entries, without those of its base.
    const BoxTree& tree() const { return tree_; }
    const BoxIndex* base() const { return base_; }
    const Box& bounds() const { return bounds_; }

    /// Offers `test` each item whose box overlaps `box`, until it returns true.
    template <typename Test>
    bool any(const Box& box, const Test& test) const
    {
        return search(
            box, [&](const Box& other) { return other.overlaps(box); }, test);
    }

    bool any(const Box& box) const
    {
        return any(box, [](int) { return true; });
    }

    template <typename Visit>
    void forEach(const Box& box, const Visit& visit) const
    {
        any(box, [&](int item) {
            visit(item);
            return false;
        });
    }

    /// Visits at least the items within `margin` of `from + share * way`, for shares up to `limit`,
    /// which `visit` may lower as it goes.
    template <typename Visit>
    void forEachAlong(const Vec2& from, const Vec2& way, double margin, const double& limit,
                      const Visit& visit) const
    {
        const Box whole = Box::between(from, from + way * limit).padded(margin);
        const auto wanted = [&](const Box& box) {
            return box.overlaps(whole) && box.padded(margin).clip(from, way, {0, limit});
        };
        search(whole, wanted, [&](int item) {
            visit(item);
            return false;
        });
    }

private:
    struct Cells {
        int firstColumn = 0;
        int lastColumn = 0;
        int firstRow = 0;
        int lastRow = 0;
    };

    void chooseCells(const Box& area);
    void fillCells();

    Cells cellsUnder(const Box& box) const
    {
        const auto cell = [this](const Vec2& point, int axis) {
            const double place = (point[axis] - corner_[axis]) * cellsPerUnit_;
            return static_cast<int>(std::min(lastCell_[axis], std::max(0.0, place)));
        };
        return {cell(box.low, 0), cell(box.high, 0), cell(box.low, 1), cell(box.high, 1)};
    }

    /// Neighbouring cells of a row keep their entries side by side.
    std::span<const int> listedIn(const Cells& cells, int row) const
    {
        const int* starts = &starts_[static_cast<std::size_t>(row) * columns_];
        return {listed_.data() + starts[cells.firstColumn],
                listed_.data() + starts[cells.lastColumn + 1]};
    }

    template <typename Wanted, typename Test>
    bool search(const Box& box, const Wanted& wanted, const Test& test) const
    {
        // Kept apart, so that this test is inlined where the rest is not.
        return bounds_.overlaps(box) && searchWithBases(box, wanted, test);
    }

    template <typename Wanted, typename Test>
    bool searchWithBases(const Box& box, const Wanted& wanted, const Test& test) const
    {
        for (const BoxIndex* index = this; index != nullptr; index = index->base_) {
            if (!index->starts_.empty() && index->searchCells(box, wanted, test))
                return true;
        }
        return false;
    }

    template <typename Wanted, typename Test>
    bool searchCells(const Box& box, const Wanted& wanted, const Test& test) const
    {
        constexpr int mostRows = 8;
        constexpr std::size_t mostPerRow = 48;
        const Cells cells = cellsUnder(box);
        for (int row = cells.firstRow; row <= cells.lastRow; ++row) {
            const std::span<const int> listed = listedIn(cells, row);
            if (cells.lastRow - row >= mostRows || listed.size() > mostPerRow)
                return tree_.any(wanted, test);
            for (const int place : listed) {
                const BoxTree::Entry& entry = tree_.entries()[place];
                if (wanted(entry.box) && test(entry.item))
                    return true;
            }
        }
        return false;
    }

    BoxTree tree_;
    const BoxIndex* base_ = nullptr;
    Box bounds_;
    Vec2 corner_;
    Vec2 lastCell_;
    double cellsPerUnit_ = 0;
    int columns_ = 1;
    std::vector<int> starts_; ///< Where each cell's list begins in `listed_`.
    std::vector<int> listed_; ///< Places in the tree's entries.
};

} // namespace volery
