#include "layouts.h"

#include "volery/geometry/angle.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace volery::bench {
namespace {

/// The library's distributions differ between implementations.
double uniform(std::mt19937& engine)
{
    return static_cast<double>(engine()) * 0x1p-32;
}

void add(std::vector<Wall>& walls, Shape shape)
{
    walls.push_back({.id = static_cast<ItemId>(walls.size()), .shape = std::move(shape)});
}

} // namespace

// Kruskal's algorithm. It leaves 10,001 walls standing, so one more is opened.
std::vector<Wall> maze(double side)
{
    constexpr int across = 100;
    constexpr int cells = across * across;
    std::mt19937 engine(1);
    std::vector<std::pair<double, int>> borders(2 * std::size_t{cells});
    for (int border = 0; border < 2 * cells; ++border)
        borders[border] = {uniform(engine), border};
    std::ranges::sort(borders);

    std::vector<int> parents(cells);
    std::iota(parents.begin(), parents.end(), 0);
    const auto setOf = [&](int column, int row) {
        int cell = (row + across) % across * across + (column + across) % across;
        while (parents[cell] != cell)
            cell = parents[cell] = parents[parents[cell]];
        return cell;
    };
    const auto corner = [&](int column, int row) {
        return Vec2{column * side, row * side} / across;
    };

    std::vector<Wall> walls;
    for (const auto& [draw, border] : borders) {
        const int column = border / 2 % across;
        const int row = border / 2 / across;
        const int level = border % 2;
        const int own = setOf(column, row);
        const int other = setOf(column + level - 1, row - level);
        if (own != other)
            parents[own] = other;
        else if (walls.size() < cells)
            add(walls, Line{{corner(column, row), corner(column + level, row + 1 - level)}, 1});
    }
    return walls;
}

std::vector<Wall> pillars(double side)
{
    constexpr int across = 50;
    const double pitch = side / across;
    std::mt19937 engine(1);
    const auto between
        = [&](double low, double high) { return low + (high - low) * uniform(engine); };
    std::vector<Wall> walls;
    for (int row = 0; row < across; ++row) {
        for (int column = 0; column < across; ++column) {
            add(walls,
                Rectangle{Vec2{column + between(0.3, 0.7), row + between(0.3, 0.7)} * pitch,
                          Vec2{between(0.15, 0.35), between(0.15, 0.35)} * pitch, between(0, 90)});
        }
    }
    return walls;
}

std::vector<Wall> dykes(double side)
{
    constexpr int count = 4;
    constexpr int pointsAlong = 1250;
    std::vector<Wall> walls;
    for (int dyke = 0; dyke < count; ++dyke) {
        std::vector<Vec2> points(2 * std::size_t{pointsAlong});
        for (int index = 0; index < pointsAlong; ++index) {
            const double share = (index + 0.5) / pointsAlong;
            const double sway = 0.3 * direction(360 * 5 * share + 50 * dyke).y()
                              + 0.05 * direction(360 * 23 * share).y();
            const Vec2 middle{(0.03 + 0.94 * share) * side, (dyke + 0.5 + sway) * side / count};
            points[index] = middle - Vec2{0, side / 200};
            points[points.size() - 1 - index] = middle + Vec2{0, side / 200};
        }
        add(walls, Polygon{std::move(points)});
    }
    return walls;
}

} // namespace volery::bench
