#pragma once

#include <array>
#include <cmath>
#include <compare>

namespace volery {

/// A point or direction with `D` components. `T` is a plain number, or one per SIMD lane.
template <typename T, int D>
struct Vector {
    std::array<T, D> components{};

    /// The vector whose component on each axis is `component(axis)`. Spelled out rather than
    /// looped, so that a kernel's vectors stay in registers.
    template <typename Function>
    static constexpr Vector of(const Function& component)
    {
        static_assert(D == 2 || D == 3);
        if constexpr (D == 2)
            return {{component(0), component(1)}};
        else
            return {{component(0), component(1), component(2)}};
    }

    constexpr T& operator[](int axis) { return components[axis]; }
    constexpr const T& operator[](int axis) const { return components[axis]; }
    constexpr const T& x() const { return components[0]; }
    constexpr const T& y() const { return components[1]; }
    constexpr const T& z() const { return std::get<2>(components); }

    friend constexpr Vector operator+(const Vector& a, const Vector& b)
    {
        return of([&](int axis) { return a[axis] + b[axis]; });
    }
    friend constexpr Vector operator-(const Vector& a, const Vector& b)
    {
        return of([&](int axis) { return a[axis] - b[axis]; });
    }
    friend constexpr Vector operator-(const Vector& a)
    {
        return of([&](int axis) { return -a[axis]; });
    }
    friend constexpr Vector operator*(const Vector& a, const T& factor)
    {
        return of([&](int axis) { return a[axis] * factor; });
    }
    friend constexpr Vector operator*(const T& factor, const Vector& a) { return a * factor; }
    friend constexpr Vector operator/(const Vector& a, const T& divisor)
    {
        return of([&](int axis) { return a[axis] / divisor; });
    }
    constexpr Vector& operator+=(const Vector& other) { return *this = *this + other; }
    constexpr Vector& operator-=(const Vector& other) { return *this = *this - other; }

    friend constexpr bool operator==(const Vector& a, const Vector& b)
    {
        return a.components == b.components;
    }

    /// By x, then y, then z: for sorting, and for keys.
    friend constexpr std::partial_ordering operator<=>(const Vector& a, const Vector& b)
    {
        return a.components <=> b.components;
    }
};

using Vec2 = Vector<double, 2>;
using Vec3 = Vector<double, 3>; ///< z is 0 in a 2D world.
using Vec3f = Vector<float, 3>; ///< As agents store them.

template <typename T, int D>
constexpr T dot(const Vector<T, D>& a, const Vector<T, D>& b)
{
    if constexpr (D == 2)
        return a[0] * b[0] + a[1] * b[1];
    else
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

template <typename T>
constexpr T cross(const Vector<T, 2>& a, const Vector<T, 2>& b)
{
    return a[0] * b[1] - a[1] * b[0];
}

template <typename T>
constexpr Vector<T, 3> cross(const Vector<T, 3>& a, const Vector<T, 3>& b)
{
    return {{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
}

/// `v` turned a quarter anticlockwise.
template <typename T>
constexpr Vector<T, 2> perpendicular(const Vector<T, 2>& v)
{
    return {{-v[1], v[0]}};
}

template <int D>
double length(const Vector<double, D>& v)
{
    return std::sqrt(dot(v, v));
}

/// The unit vector of zero is zero.
template <int D>
Vector<double, D> unit(const Vector<double, D>& v)
{
    const double size = length(v);
    return size > 0 ? v / size : v;
}

constexpr Vec2 flat(const Vec3& v)
{
    return {{v[0], v[1]}};
}

constexpr Vec3 lifted(const Vec2& v, double z = 0)
{
    return {{v[0], v[1], z}};
}

/// The level unit vector to the left of `v`, or +x if `v` is upright.
inline Vec3 leftOf(const Vec3& v)
{
    return flat(v) == Vec2{} ? Vec3{1, 0, 0} : lifted(unit(perpendicular(flat(v))));
}

constexpr Vec3 widened(const Vec3f& v)
{
    return {{v[0], v[1], v[2]}};
}

constexpr Vec3f rounded(const Vec3& v)
{
    return Vec3f::of([&](int axis) { return static_cast<float>(v[axis]); });
}

} // namespace volery
