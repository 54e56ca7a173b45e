#include "volery/behaviour/field_grid.h"

#include "volery/geometry/edges.h"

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

FieldGrid::FieldGrid(int columns, int rows, std::shared_ptr<const Terrain> terrain)
    : terrain_(std::move(terrain))
    , axes_{axisOf(terrain_->layout(), 0, columns), axisOf(terrain_->layout(), 1, rows)}
    , wraps_(terrain_->layout().world.edges == Edges::Wrap)
    , freeCells_(columns * rows)
{
    const Layout& layout = terrain_->layout();
    if (!layout.walls.empty() || !layout.obstacles.empty()) {
        ground_.resize(cellCount());
        survey(0, 0, columns, rows);
        freeCells_ = static_cast<int>(
            std::ranges::count_if(ground_, [](Ground kind) { return kind < Ground::Solid; }));
    }
    findHemmed();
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

/// Halves a block of cells until it is well away from every surface, so that the cost follows the
/// length of the walls.
void FieldGrid::survey(int column, int row, int width, int height)
{
    const Vec3f middle = pointAt(column + width / 2.0, row + height / 2.0);
    // Enough to hold the way from each of its cells' centres to their neighbours'.
    const double reach = 0.51 * std::hypot(width + 1, height + 1) * cellSize();
    const bool nearSolid = terrain_->clearance(middle, reach) < reach;

    if (nearSolid && width > height) {
        survey(column, row, width / 2, height);
        survey(column + width / 2, row, width - width / 2, height);
    } else if (nearSolid && height > 1) {
        survey(column, row, width, height / 2);
        survey(column, row + height / 2, width, height - height / 2);
    } else {
        const Ground ifFree = nearSolid ? Ground::NearSolid : Ground::Clear;
        const Ground ifSolid = nearSolid ? Ground::Solid : Ground::AmongSolid;
        const Ground kind = terrain_->isFree(middle, noGroup) ? ifFree : ifSolid;
        for (int line = row; line < row + height; ++line)
            std::fill_n(&ground_[line * columns() + column], width, kind);
    }
}

void FieldGrid::findHemmed()
{
    firstHemmed_.push_back(0);
    for (int row = 0; row < rows(); ++row) {
        for (int column = 0; column < columns(); ++column) {
            const int cell = row * columns() + column;
            const bool onEdge
                = row == 0 || row == rows() - 1 || column == 0 || column == columns() - 1;
            if ((ground(cell) == Ground::Clear || ground(cell) == Ground::AmongSolid) && !onEdge)
                continue;
            unsigned blocked = 0;
            for (int direction = 0; direction < std::ssize(neighbours); ++direction)
                blocked |= isLinked(cell, direction) ? 0 : 1U << direction;
            if (blocked != 0)
                hemmed_.push_back({column, static_cast<std::uint8_t>(blocked)});
        }
        firstHemmed_.push_back(static_cast<int>(hemmed_.size()));
    }
}

/// Both ends of a link ask the very same question, so what one cell loses the other gains.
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
