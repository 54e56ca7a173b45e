#include "widgets/editor/stamps.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/shapes/transform.h"

#include <random>

namespace volery {

namespace {

/// Chains of points in a square from 0 to 1.
using Strokes = std::vector<std::vector<Vec2>>;

class Maze {
public:
    Maze(int columns, int rows, std::uint64_t seed)
        : size_{columns, rows}
    {
        for (std::vector<bool>& walls : isWalled_)
            walls.assign(index({0, rows + 1}), true);
        carve(seed);
        isWalled_[0][index({0, 0})] = isWalled_[0][index({columns, rows - 1})] = false;
    }

    /// Walls that run on in a line are one stroke.
    Strokes strokes() const
    {
        Strokes result;
        for (int axis = 0; axis < 2; ++axis) {
            for (int level = 0; level <= size_[axis]; ++level) {
                const auto at = [&](int along) {
                    return axis == 0 ? Cell{level, along} : Cell{along, level};
                };
                for (int begin = 0, end = 0; begin < size_[1 - axis]; begin = ++end) {
                    while (end < size_[1 - axis] && isWalled_[axis][index(at(end))])
                        ++end;
                    if (end > begin)
                        result.push_back({corner(at(begin)), corner(at(end))});
                }
            }
        }
        return result;
    }

private:
    using Cell = Vector<int, 2>;

    std::size_t index(const Cell& cell) const
    {
        return std::size_t(cell.y()) * (size_.x() + 1) + cell.x();
    }
    Vec2 corner(const Cell& cell) const
    {
        return Vec2::of([&](int axis) { return double(cell[axis]) / size_[axis]; });
    }

    /// A random walk that backs up whenever it is stuck.
    void carve(std::uint64_t seed)
    {
        std::mt19937_64 random(
            seed); // Its numbers are standard, unlike those of the distributions.
        std::vector<bool> isVisited(isWalled_[0].size());
        isVisited[0] = true;
        for (std::vector<Cell> way{Cell{}}; !way.empty();) {
            const Cell here = way.back();
            std::vector<Cell> choices;
            for (const Cell& next :
                 {here + Cell{1, 0}, here + Cell{0, 1}, here - Cell{1, 0}, here - Cell{0, 1}}) {
                if (next.x() >= 0 && next.y() >= 0 && next.x() < size_.x() && next.y() < size_.y()
                    && !isVisited[index(next)])
                    choices.push_back(next);
            }
            if (choices.empty()) {
                way.pop_back();
                continue;
            }
            const Cell& next = way.emplace_back(choices[random() % choices.size()]);
            isVisited[index(next)] = true;
            isWalled_[next.x() != here.x() ? 0 : 1][std::max(index(here), index(next))] = false;
        }
    }

    Cell size_;
    std::array<std::vector<bool>, 2> isWalled_; ///< On a cell's left, and below it.
};

Strokes ring()
{
    constexpr int sides = 48;
    Strokes result(1);
    for (int side = 0; side < sides; ++side)
        result.front().push_back((direction(360.0 * side / sides) + Vec2{1, 1}) / 2.0);
    return result;
}

Strokes strokesOf(const StampSettings& settings, int columns, int rows)
{
    const auto upright = [](double x) { return std::vector<Vec2>{{{x, 0}}, {{x, 1}}}; };
    const auto level = [](double y) { return std::vector<Vec2>{{{0, y}}, {{1, y}}}; };
    switch (settings.stamp) {
    case Stamp::Border:
        return {{{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}}};
    case Stamp::Plus:
        return {level(0.5), upright(0.5)};
    case Stamp::InvertedT:
        return {level(0), upright(0.5)};
    case Stamp::I:
        return {level(0), upright(0.5), level(1)};
    case Stamp::L:
        return {{{{0, 1}}, {{0, 0}}, {{1, 0}}}};
    case Stamp::H:
        return {upright(0), level(0.5), upright(1)};
    case Stamp::Funnel:
        return {{{{0, 0}}, {{0.7, 0.375}}, {{1, 0.375}}}, {{{0, 1}}, {{0.7, 0.625}}, {{1, 0.625}}}};
    case Stamp::Hoop:
        return ring();
    default:
        return Maze(columns, rows, settings.seed).strokes();
    }
}

} // namespace

std::vector<Shape> wallsOf(const StampSettings& settings, const Box& box, double thickness)
{
    const Vec2 size = box.size();
    const auto cellsAlong = [&](int axis) {
        return std::max(1, int(std::lround(settings.cells * size[axis] / magnitude(size))));
    };
    const int columns = cellsAlong(0);
    const int rows = cellsAlong(1);
    // Six digits place a point well enough, and keep the file readable.
    const auto rounded = [&](double length) { return tidied(length, magnitude(size) * 1e6); };
    const auto place = [&](const Vec2& share) {
        return Vec2::of([&](int axis) {
            return share[axis] == 1
                     ? box.high[axis]
                     : tidied(box.low[axis] + rounded(share[axis] * size[axis]), magnitude(box));
        });
    };

    std::vector<Shape> walls;
    if (settings.stamp == Stamp::Pillars) {
        const double radius = rounded(std::min(size.x() / columns, size.y() / rows) / 5);
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column)
                walls.emplace_back(
                    Circle{place({{(column + 0.5) / columns, (row + 0.5) / rows}}), radius});
        }
        return walls;
    }
    for (std::vector<Vec2>& points : strokesOf(settings, columns, rows)) {
        std::ranges::transform(points, points.begin(), place);
        walls.emplace_back(Line{std::move(points), thickness,
                                settings.stamp == Stamp::Border || settings.stamp == Stamp::Hoop});
    }
    return walls;
}

} // namespace volery
