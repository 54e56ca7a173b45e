#include "volery/behaviour/field_grid.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/walls/layout_changes.h"
#include "volery/geometry/walls/solids.h"

#include <limits>

namespace volery {
namespace {

constexpr int noGroup = -1;

FieldGrid::Axis axisOf(const Layout& layout, int index, int cells)
{
    const float span = layout.world.span()[index];
    return {cells, static_cast<float>(layout.origin[index]), span,
            static_cast<float>(cells) / span};
}

} // namespace

/// Finds what lies in and round each cell. That follows from the solids close to the cell alone, so
/// after an edit only the cells near it are looked at again.
class FieldGrid::CellClassifier {
public:
    explicit CellClassifier(FieldGrid& grid)
        : grid_(grid)
        , terrain_(*grid.terrain_)
    {
    }

    void run(const FieldGrid* previous)
    {
        const Layout& layout = terrain_.layout();
        const bool hasSolids = !layout.walls.empty() || !layout.obstacles.empty();
        if (previous != nullptr && previous->hasSolids() && hasSolids) {
            grid_.ground_ = previous->ground_;
            grid_.freeCells_ = previous->freeCells_;
            for (const Box& place : changedPlaces(previous->terrain().layout(), layout))
                addStale(place);
        } else {
            previous = nullptr;
            grid_.ground_.resize(hasSolids ? grid_.cellCount() : 0);
            stale_.push_back({0, 0, grid_.columns(), grid_.rows()});
        }
        for (std::size_t index = 0; hasSolids && index < stale_.size(); ++index)
            classify(stale_[index]);

        grid_.boundary_.reserve(previous != nullptr ? previous->boundary_.size() + 1024 : 0);
        grid_.firstBoundary_.push_back(0);
        for (int row = 0; row < grid_.rows(); ++row) {
            findBoundary(row, previous != nullptr ? previous->boundaryCellsIn(row)
                                                  : std::span<const BoundaryCell>{});
            grid_.firstBoundary_.push_back(static_cast<int>(grid_.boundary_.size()));
        }
    }

private:
    struct Block {
        int column = 0;
        int row = 0;
        int width = 0;
        int height = 0;
    };

    /// Notes the cells that something in `place` may affect, across wrapped edges too.
    void addStale(const Box& place)
    {
        const auto runsAlong = [&](int index) {
            const Axis& axis = grid_.axes_[index];
            const double margin
                = 4 * grid_.cellSize() + 0x1p-20 * (axis.span + std::abs(axis.origin));
            std::vector<std::pair<int, int>> runs;
            for (int period = grid_.wraps() ? -1 : 0; period <= (grid_.wraps() ? 1 : 0); ++period) {
                const auto cellAt = [&](double coordinate) {
                    const double cell
                        = (coordinate + axis.origin) * axis.scale + period * axis.cells;
                    return static_cast<int>(std::clamp<double>(cell, 0, axis.cells));
                };
                const int first = cellAt(place.low[index] - margin);
                if (const int count = cellAt(place.high[index] + margin) - first; count > 0)
                    runs.emplace_back(first, count);
                if (!runs.empty() && runs.back().second == axis.cells)
                    return std::vector{runs.back()};
            }
            return runs;
        };
        for (const auto& [column, width] : runsAlong(0)) {
            for (const auto& [row, height] : runsAlong(1))
                stale_.push_back({column, row, width, height});
        }
    }

    /// Halves a block of cells until it is well away from every surface, so that the cost is in
    /// proportion to the length of the walls.
    void classify(const Block& block)
    {
        const auto [column, row, width, height] = block;
        const Vec3f middle = grid_.pointAt(column + width / 2.0, row + height / 2.0);
        // Enough to hold the way from each of its cells' centres to their neighbours'.
        double reach = 1.4425 * grid_.cellSize();
        if (width * height > 1)
            reach += 0.51 * length(Vec2{width - 1.0, height - 1.0}) * grid_.cellSize()
                   + 2 * skin(widened(middle));
        const bool nearSolid = terrain_.clearance(middle, reach) < reach;

        if (nearSolid && width > height) {
            classify({column, row, width / 2, height});
            classify({column + width / 2, row, width - width / 2, height});
        } else if (nearSolid && height > 1) {
            classify({column, row, width, height / 2});
            classify({column, row + height / 2, width, height - height / 2});
        } else if (terrain_.isFree(middle, noGroup)) {
            fill(block, nearSolid ? Ground::NearSolid : Ground::Clear);
        } else {
            fill(block, nearSolid ? Ground::Solid : Ground::AmongSolid);
        }
    }

    void fill(const Block& block, Ground kind)
    {
        const auto isFree = [](Ground ground) { return ground < Ground::Solid; };
        for (int row = block.row; row < block.row + block.height; ++row) {
            const auto cells = std::span(grid_.ground_)
                                   .subspan(row * grid_.columns() + block.column, block.width);
            grid_.freeCells_ += (isFree(kind) ? block.width : 0)
                              - static_cast<int>(std::ranges::count_if(cells, isFree));
            std::ranges::fill(cells, kind);
        }
    }

    void findBoundary(int row, std::span<const BoundaryCell> known)
    {
        std::vector<std::pair<int, int>> runs;
        for (const Block& block : stale_) {
            if (block.row <= row && row < block.row + block.height)
                runs.emplace_back(block.column, block.column + block.width);
        }
        std::ranges::sort(runs);

        std::vector<BoundaryCell>& boundary = grid_.boundary_;
        const auto knownFrom = [&](int column) {
            return std::ranges::lower_bound(known, column, {}, &BoundaryCell::column);
        };
        int column = 0;
        for (const auto& [begin, end] : runs) {
            if (column < begin)
                boundary.insert(boundary.end(), knownFrom(column), knownFrom(begin));
            for (column = std::max(column, begin); column < end; ++column) {
                if (const std::uint8_t blocked = blockedRound(column, row); blocked != 0)
                    boundary.push_back({column, blocked});
            }
        }
        boundary.insert(boundary.end(), knownFrom(column), known.end());
    }

    std::uint8_t blockedRound(int column, int row) const
    {
        const int cell = row * grid_.columns() + column;
        const Ground ground = grid_.ground(cell);
        const bool onEdge
            = row == 0 || row == grid_.rows() - 1 || column == 0 || column == grid_.columns() - 1;
        if ((ground == Ground::Clear || ground == Ground::AmongSolid) && !onEdge)
            return 0;
        unsigned blocked = 0;
        for (int direction = 0; direction < std::ssize(neighbours); ++direction)
            blocked |= grid_.isLinked(cell, direction) ? 0 : 1U << direction;
        return static_cast<std::uint8_t>(blocked);
    }

    FieldGrid& grid_;
    const Terrain& terrain_;
    std::vector<Block> stale_;
};

FieldGrid::FieldGrid(int columns, int rows, std::shared_ptr<const Terrain> terrain,
                     const FieldGrid* previous)
    : terrain_(std::move(terrain))
    , axes_{axisOf(terrain_->layout(), 0, columns), axisOf(terrain_->layout(), 1, rows)}
    , wraps_(terrain_->layout().world.edges == Edges::Wrap)
    , freeCells_(columns * rows)
{
    CellClassifier(*this).run(previous);
}

Vec3f FieldGrid::centre(int cell) const
{
    const int row = cell / columns();
    return pointAt(cell % columns() + 0.5, row + 0.5);
}

int FieldGrid::cellSeen(const Vec3f& position, const Vec3f& offset) const
{
    if (terrain_->blocksSight(position, offset))
        return -1;
    const World& world = terrain_->layout().world;
    const Vec3f point = position + offset;
    return cellAt(wraps_ ? clamped(world, wrapped(world, widened(point))) : point);
}

int FieldGrid::neighbour(int cell, int direction) const
{
    const int column = cell % columns() + neighbours[direction][0];
    const int row = cell / columns() + neighbours[direction][1];
    if (wraps_)
        return (row + rows()) % rows() * columns() + (column + columns()) % columns();
    const bool inside = column >= 0 && column < columns() && row >= 0 && row < rows();
    return inside ? row * columns() + column : -1;
}

Vec3f FieldGrid::pointAt(double column, double row) const
{
    const Vec3 point{column * axes_[0].span / columns(), row * axes_[1].span / rows(), 0};
    return rounded(point - lifted(flat(terrain_->layout().origin)));
}

/// Both cells of a pair make exactly the same test, so that diffusion conserves mass.
bool FieldGrid::isLinked(int cell, int direction) const
{
    const int other = isSolid(cell) ? -1 : neighbour(cell, direction);
    if (other < 0 || isSolid(other))
        return false;
    if (ground(cell) == Ground::Clear || ground(other) == Ground::Clear)
        return true;
    const auto [across, up] = neighbours[direction % 4];
    const Vec3f way{static_cast<float>(across) / axes_[0].scale,
                    static_cast<float>(up) / axes_[1].scale, 0};
    // A little beyond, since rounding may leave the way short of the other centre.
    return !terrain_->blocksSight(centre(direction < 4 ? cell : other), way * 1.01F);
}

int FieldGrid::cellInSight(const Vec3f& point, int under) const
{
    int best = -1;
    double bestDistance = std::numeric_limits<double>::infinity();
    const auto consider = [&](int cell) {
        if (cell < 0 || isSolid(cell))
            return;

        const Vec3f from = centre(cell);
        const Vec3 way
            = terrain_->layout().world.offset(widened(from), lifted(flat(widened(point))));
        if (length(way) < bestDistance && !terrain_->blocksSight(from, rounded(way))) {
            best = cell;
            bestDistance = length(way);
        }
    };
    consider(under);
    for (int direction = 0; best != under && direction < std::ssize(neighbours); ++direction)
        consider(neighbour(under, direction));
    return best;
}

} // namespace volery
