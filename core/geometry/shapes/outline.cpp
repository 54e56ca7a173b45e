#include "volery/geometry/shapes/outline.h"

#include "volery/geometry/angle.h"

#include <algorithm>
#include <numbers>

namespace volery {
namespace {

Ring corners(const Rectangle& rectangle)
{
    const Vec2 turn = direction(rectangle.angle);
    const auto corner = [&](double x, double y) {
        return rectangle.centre + rotated({x * rectangle.size.x(), y * rectangle.size.y()}, turn);
    };
    return {corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)};
}

/// A multiple of four, so that the ring has the curve's symmetries and reaches its extremes.
int sidesToFollow(double radius, double tolerance)
{
    constexpr double fewest = 2;
    constexpr double most = 16384;
    // The chord over an angle a strays from its arc by less than radius * a^2 / 8.
    const double perQuarter
        = tolerance > 0 ? std::numbers::pi / 2 * std::sqrt(radius / (8 * tolerance)) : most;
    return 4
         * static_cast<int>(perQuarter > fewest ? std::ceil(std::min(perQuarter, most)) : fewest);
}

Ring inscribed(const Ellipse& ellipse, double tolerance)
{
    const Vec2 radii = ellipse.size / 2;
    const Vec2 turn = direction(ellipse.angle);
    const int sides = sidesToFollow(std::max(radii.x(), radii.y()), tolerance);
    Ring ring(sides);
    for (int i = 0; i < sides; ++i) {
        const Vec2 spoke = direction(360.0 * i / sides);
        ring[i] = ellipse.centre + rotated({spoke.x() * radii.x(), spoke.y() * radii.y()}, turn);
    }
    return ring;
}

std::vector<Capsule> strokes(const Line& line)
{
    std::vector<Capsule> result;
    forEachSide(line.points, [&](const Vec2& from, const Vec2& to) {
        result.push_back({from, to, line.thickness / 2});
    });
    if (result.size() == 2 || (result.size() > 2 && !line.closed))
        result.pop_back();
    return result;
}

/// An opening that reaches past an end of the wall leaves nothing on that side.
std::vector<Capsule> strokes(const Doorway& doorway)
{
    const auto& [start, end] = doorway.points;
    const double whole = length(end - start);
    const Vec2 along = unit(end - start);
    const double radius = doorway.thickness / 2;
    const double firstJamb = doorway.at * whole - (doorway.width / 2 + radius);
    const double secondJamb = doorway.at * whole + (doorway.width / 2 + radius);

    std::vector<Capsule> result;
    if (firstJamb >= 0)
        result.push_back({start, start + along * firstJamb, radius});
    if (secondJamb <= whole)
        result.push_back({start + along * secondJamb, end, radius});
    return result;
}

} // namespace

bool isClockwise(const Ring& ring)
{
    double twiceArea = 0;
    forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
        twiceArea += cross(from - ring.front(), to - ring.front());
    });
    return twiceArea < 0;
}

std::vector<Ring> oriented(std::vector<Ring> rings)
{
    for (Ring& ring : rings) {
        const bool isHole = &ring != &rings.front();
        if (isClockwise(ring) != isHole)
            std::reverse(ring.begin(), ring.end());
    }
    return rings;
}

std::vector<Ring> rings(const Shape& shape, double tolerance)
{
    if (const auto* rectangle = std::get_if<Rectangle>(&shape))
        return {corners(*rectangle)};
    if (const auto* ellipse = std::get_if<Ellipse>(&shape))
        return {inscribed(*ellipse, tolerance)};
    if (const auto* circle = std::get_if<Circle>(&shape))
        return {inscribed({circle->centre, Vec2{2, 2} * circle->radius}, tolerance)};
    if (const auto* polygon = std::get_if<Polygon>(&shape)) {
        std::vector<Ring> result{polygon->points};
        result.insert(result.end(), polygon->holes.begin(), polygon->holes.end());
        return result;
    }
    return {};
}

std::vector<Capsule> capsules(const Shape& shape)
{
    if (const auto* line = std::get_if<Line>(&shape))
        return strokes(*line);
    if (const auto* doorway = std::get_if<Doorway>(&shape))
        return strokes(*doorway);
    return {};
}

} // namespace volery
