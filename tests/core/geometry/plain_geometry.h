#pragma once

#include "volery/geometry/walls/terrain.h"

#include <gtest/gtest.h>

#include <random>

// Plain geometry that shares no code with the product, for tests to judge it by.

namespace volery {

template <typename T, int D>
void PrintTo(const Vector<T, D>& v, std::ostream* out)
{
    *out << testing::PrintToString(v.components);
}

template <typename T>
testing::AssertionResult isCloseTo(const Vector<T, 3>& actual, const Vec3& expected,
                                   double tolerance)
{
    const Vec3 wide{actual.x(), actual.y(), actual.z()};
    if (length(wide - expected) <= tolerance)
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
        << testing::PrintToString(wide) << " is " << length(wide - expected) << " from "
        << testing::PrintToString(expected);
}

/// A world of 100 by 100.
Layout layoutOf(Edges edges, std::vector<Shape> walls, Contact contact = Contact::Reflect);

Vec2 polar(double radius, double degrees);
std::vector<Vec2> regularPolygon(const Vec2& centre, double radius, int sides);

/// By winding number.
bool isInPolygon(const std::vector<Vec2>& corners, const Vec2& point);

bool isInShape(const Shape& shape, const Vec2& point);

/// For a point outside the shape.
Vec2 closestPoint(const Shape& shape, const Vec2& point);

/// In a wall, or in an obstacle of `group`.
bool isInSolid(const Layout& layout, const Vec3& point, int group);

class Chance {
public:
    explicit Chance(std::uint64_t seed)
        : engine_(seed)
    {
    }

    double uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
    double between(double low, double high) { return low + (high - low) * uniform(); }
    int below(int count) { return static_cast<int>(uniform() * count); }
    Vec3f pointIn(const World& world);
    Vec3f velocity(double speed, int dimensions);

    /// Of any kind, reaching up to `reach` or so from `centre`.
    Shape shape(const Vec2& centre, double reach);

    /// Any edges, in 2D or 3D, with walls that overlap and reach outside, and obstacles.
    Layout layout();

    /// The same with hundreds of small walls, some of them on a grid so that they share ends and
    /// sides.
    Layout crowdedLayout();

private:
    std::mt19937_64 engine_;
};

} // namespace volery
