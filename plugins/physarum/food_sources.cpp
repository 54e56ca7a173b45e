#include "food_sources.h"

namespace volery {
namespace {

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

/// The free cells whose centres are within the marker's radius, rising.
std::vector<int> cellsWithin(const PlacedMarker& food, const FieldGrid& grid)
{
    const double radius = food.radius;
    std::vector<int> cells;
    forEachCellNear(grid.axis(1), grid.wraps(), food.position.y(), radius, [&](int row, double up) {
        const auto consider = [&](int column, double across) {
            const int cell = row * grid.columns() + column;
            if (across * across + up * up <= radius * radius && !grid.isSolid(cell))
                cells.push_back(cell);
        };
        forEachCellNear(grid.axis(0), grid.wraps(), food.position.x(), radius, consider);
    });
    std::ranges::sort(cells);
    return cells;
}

/// `start`, and those of the rising `cells` that a chain of them links to it.
std::vector<int> joinedTo(int start, const std::vector<int>& cells, const FieldGrid& grid)
{
    std::vector<bool> waiting(grid.cellCount());
    for (const int cell : cells)
        waiting[cell] = cell != start;
    std::vector<int> joined{start};
    for (std::size_t next = 0; next < joined.size(); ++next) {
        for (int direction = 0; direction < std::ssize(FieldGrid::neighbours); ++direction) {
            const int other = grid.neighbour(joined[next], direction);
            if (other >= 0 && waiting[other] && grid.isLinked(joined[next], direction)) {
                waiting[other] = false;
                joined.push_back(other);
            }
        }
    }
    std::ranges::sort(joined);
    return joined;
}

/// Food that lies in a wall or outside the world has no side of its own, and feeds all round.
std::vector<int> cellsFedBy(const PlacedMarker& food, const FieldGrid& grid)
{
    std::vector<int> cells = cellsWithin(food, grid);
    const int own = grid.cellSeen(food.position, {});
    return own >= 0 && (cells.empty() || grid.hasSolids()) ? joinedTo(own, cells, grid) : cells;
}

std::vector<float> darknessOf(const Picture& picture, const FieldGrid& grid)
{
    std::vector<float> darkness = stretched(picture, grid.columns(), grid.rows());
    for (int cell = 0; cell < grid.cellCount(); ++cell) {
        if (grid.isSolid(cell))
            darkness[cell] = 0;
    }
    return darkness;
}

} // namespace

FoodSources::FoodSources(const View& view, FieldKey trail, std::shared_ptr<const Picture> picture,
                         const FoodSources* previous)
    : grid_(view.grids[trail.index])
    , picture_(std::move(picture))
{
    const bool sameGrid = previous != nullptr && previous->grid_ == grid_;
    if (sameGrid && previous->picture_ == picture_)
        darkness_ = previous->darkness_;
    else if (picture_)
        darkness_ = std::make_shared<const std::vector<float>>(darknessOf(*picture_, *grid_));

    for (const PlacedMarker& marker : view.markers) {
        const std::size_t index = patches_.size();
        Patch& patch = patches_.emplace_back(Patch{marker.position, marker.radius});
        if (marker.kind != MarkerKind::Food)
            continue;
        const Patch* old
            = sameGrid && index < previous->patches_.size() ? &previous->patches_[index] : nullptr;
        if (old != nullptr && old->position == patch.position && old->radius == patch.radius)
            patch.cells = old->cells;
        if (!patch.cells)
            patch.cells = std::make_shared<const std::vector<int>>(cellsFedBy(marker, *grid_));
    }
}

void FoodSources::addFood(const View& view, const FieldBand& band) const
{
    for (std::size_t index = 0; index < patches_.size(); ++index) {
        const PlacedMarker& food = view.markers[index];
        if (!patches_[index].cells || (food.group >= 0 && food.group != band.group))
            continue;
        const std::vector<int>& cells = *patches_[index].cells;
        const auto from
            = [&](int row) { return std::ranges::lower_bound(cells, row * grid_->columns()); };
        for (const int cell : std::span(from(band.beginRow), from(band.endRow)))
            band.values[cell] += food.strength;
    }
}

void FoodSources::addPicture(const FieldBand& band, float strength) const
{
    if (!darkness_)
        return;
    for (int cell = band.beginRow * grid_->columns(); cell < band.endRow * grid_->columns(); ++cell)
        band.values[cell] += strength * (*darkness_)[cell];
}

} // namespace volery
