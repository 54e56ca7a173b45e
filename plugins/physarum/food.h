#pragma once

#include "volery/behaviour/work.h"

namespace volery {

/// A picture's darkness in each free cell of a grid.
struct Backdrop : Prepared {
    Backdrop(std::shared_ptr<const Picture> source, std::shared_ptr<const FieldGrid> cells)
        : picture(std::move(source))
        , grid(std::move(cells))
        , darkness(stretched(*picture, grid->columns(), grid->rows()))
    {
        for (int cell = 0; cell < grid->cellCount(); ++cell) {
            if (grid->isSolid(cell))
                darkness[cell] = 0;
        }
    }

    void addTo(const FieldBand& band, float strength) const
    {
        for (int cell = band.beginRow * grid->columns(); cell < band.endRow * grid->columns();
             ++cell)
            band.values[cell] += strength * darkness[cell];
    }

    std::shared_ptr<const Picture> picture;
    std::shared_ptr<const FieldGrid> grid;
    std::vector<float> darkness;
};

/// Calls `visit(cell, offset)` once for each cell along an axis whose centre is within `radius` of
/// `coordinate`.
template <typename Visit>
void forEachCellNear(const FieldGrid::Axis& axis, bool wraps, float coordinate, double radius,
                     const Visit& visit)
{
    const double side = double{axis.span} / axis.cells;
    const double place = (double{coordinate} + axis.origin) / side - 0.5;
    const double lowest = wraps ? std::ceil(place - axis.cells / 2.0) : 0;
    const double highest = lowest + axis.cells - 1;
    const auto first
        = static_cast<int>(std::clamp(std::ceil(place - radius / side), lowest, highest + 1));
    const auto last
        = static_cast<int>(std::clamp(std::floor(place + radius / side), lowest - 1, highest));
    for (int cell = first; cell <= last; ++cell)
        visit((cell + axis.cells) % axis.cells, (cell - place) * side);
}

/// Feeds the free cells whose centres are within the marker's radius, or else the one that it is
/// in.
inline void addFood(const PlacedMarker& food, const FieldGrid& grid, const FieldBand& band)
{
    const double radius = food.radius;
    const bool coversACentre = radius >= grid.cellSize();
    const auto isInBand = [&](int row) { return row >= band.beginRow && row < band.endRow; };
    bool fed = coversACentre;
    forEachCellNear(grid.axis(1), grid.wraps(), food.position.y(), radius, [&](int row, double up) {
        if (coversACentre && !isInBand(row))
            return;
        forEachCellNear(grid.axis(0), grid.wraps(), food.position.x(), radius,
                        [&](int column, double across) {
                            const int cell = row * grid.columns() + column;
                            if (across * across + up * up > radius * radius || grid.isSolid(cell))
                                return;
                            fed = true;
                            if (isInBand(row))
                                band.values[cell] += food.strength;
                        });
    });
    if (const int cell = fed ? -1 : grid.cellSeen(food.position, {});
        cell >= 0 && isInBand(cell / grid.columns()))
        band.values[cell] += food.strength;
}

} // namespace volery
