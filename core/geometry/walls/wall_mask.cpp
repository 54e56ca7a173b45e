#include "volery/geometry/walls/wall_mask.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/shapes/shape_set.h"

#include <bit>

namespace volery {
namespace {

static_assert(std::endian::native == std::endian::little);

/// The side of a cell, chosen so that filling the grid takes time in proportion to the number of
/// pieces, however long they are.
double sideFor(const ShapeSet& walls, const Vec2& size)
{
    constexpr double mostCells = 1 << 22;
    constexpr double mostAlong = 1 << 13;
    const auto count = static_cast<double>(walls.pieceCount());
    double height = 0;
    for (const ShapeSet::Piece& piece : walls.pieces()) {
        const auto [from, to, radius] = capsuleRound(piece.body);
        height += std::min(size.y(), std::abs(to.y() - from.y()) + 2 * radius);
    }
    const double cells = std::min(128 * count + 65536, mostCells);
    return std::max({std::sqrt(size.x() * size.y() / cells), magnitude(size) / mostAlong,
                     height / (8 * count + 4096)});
}

} // namespace

WallMask::WallMask(const ShapeSet& walls, const World& world, const WallMask* fewer)
{
    const Box& bounds = walls.index().bounds();
    if (fewer == nullptr || bounds.isEmpty())
        layOut(walls, world, bounds);
    else if (fewer->bounds_.encloses(bounds) && walls.pieceCount() <= fewer->mostPieces_)
        *this = *fewer;
    else // with room for more walls to come
        layOut(walls, world, bounds.padded(magnitude(bounds.size()) / 8));

    const auto inCells = [this](const Vec2& point) {
        return (point - Vec2{grid_.corner[0], grid_.corner[1]})
             * static_cast<double>(grid_.cellsPerUnit);
    };
    for (; grid_.cellsPerUnit > 0 && marked_ < walls.pieceCount(); ++marked_) {
        const Convex& body = walls.piece(marked_).body;
        const auto [from, to, radius] = capsuleRound(body);
        const double reach = radius + margin_ + touchingDistance(body);
        mark(inCells(from), inCells(to), reach * grid_.cellsPerUnit + 0x1p-8);
    }
}

void WallMask::layOut(const ShapeSet& walls, const World& world, const Box& bounds)
{
    const Box inside = footprint(world);
    bounds_ = bounds;
    mostPieces_ = 2 * walls.pieceCount();
    margin_
        = bounds.isEmpty() ? 0 : 0x1p-18 * std::min(magnitude(bounds), magnitude(inside)) + 0x1p-40;
    const Box area = bounds.padded(margin_).intersected(inside);
    if (!area.isEmpty())
        chooseCells(area, std::max(sideFor(walls, area.size()), margin_));
    constexpr int wordBytes = sizeof(std::uint32_t);
    grid_.full = (static_cast<int>(grid_.lastCell[1]) + 1) * grid_.rowBytes + wordBytes;
    bytes_.resize(grid_.full + wordBytes);
    std::fill_n(&bytes_[grid_.full], wordBytes, 0xff);
}

void WallMask::chooseCells(const Box& area, double side)
{
    grid_.cellsPerUnit = static_cast<float>(1 / side);
    for (int axis = 0; axis < 2; ++axis) {
        grid_.corner[axis] = static_cast<float>(area.low[axis] - 2 * side);
        grid_.lastCell[axis] = static_cast<float>(std::ceil(area.size()[axis] / side) + 4);
    }
    grid_.rowBytes = static_cast<int>(grid_.lastCell[0]) / 8 + 1;
}

/// Sets the bits under a capsule that is measured in cells.
void WallMask::mark(const Vec2& from, const Vec2& to, double radius)
{
    if (from.y() > to.y())
        return mark(to, from, radius);
    const auto cell = [this](double place, int axis) {
        return static_cast<int>(std::min<double>(grid_.lastCell[axis], std::max(0.0, place)));
    };
    const Vec2 way = to - from;
    const bool isLevel = way.y() < 1;
    const double slope = isLevel ? 0 : way.x() / way.y();
    const auto spineAt = [&](double level) {
        return from.x() + slope * std::min(way.y(), std::max(0.0, level - from.y()));
    };

    const int lastRow = cell(to.y() + radius, 1);
    for (int row = cell(from.y() - radius, 1); row <= lastRow; ++row) {
        const double apart = std::max(from.y() - (row + 1), row - to.y());
        const double reach
            = apart > 0 ? std::sqrt(std::max(0.0, (radius - apart) * (radius + apart))) : radius;
        const double low = isLevel ? from.x() : spineAt(row - radius);
        const double high = isLevel ? to.x() : spineAt(row + 1 + radius);
        const int first = cell(std::min(low, high) - reach, 0);
        const int last = cell(std::max(low, high) + reach, 0);
        std::uint8_t* const bytes = &bytes_[static_cast<std::size_t>(row) * grid_.rowBytes];
        unsigned bits = 0xffU << (first & 7);
        for (int byte = first >> 3; byte < last >> 3; ++byte, bits = 0xff)
            bytes[byte] |= static_cast<std::uint8_t>(bits);
        bytes[last >> 3] |= static_cast<std::uint8_t>(bits & 0xffU >> (7 - (last & 7)));
    }
}

} // namespace volery
