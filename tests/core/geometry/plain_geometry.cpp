#include "plain_geometry.h"

#include <algorithm>
#include <numbers>

namespace volery {
namespace {

Vec2 turned(const Vec2& v, double degrees)
{
    return polar(v.x(), degrees) + polar(v.y(), degrees + 90);
}

/// Chains of points, and how far the shape reaches out from them.
struct Skeleton {
    std::vector<std::vector<Vec2>> chains;
    double radius = 0;
};

std::vector<Vec2> closed(std::vector<Vec2> points)
{
    points.push_back(points.front());
    return points;
}

/// For any shape but an ellipse.
Skeleton skeletonOf(const Shape& shape)
{
    if (const auto* circle = std::get_if<Circle>(&shape))
        return {{{circle->centre, circle->centre}}, circle->radius};
    if (const auto* line = std::get_if<Line>(&shape))
        return {{line->closed ? closed(line->points) : line->points}, line->thickness / 2};
    if (const auto* door = std::get_if<Doorway>(&shape)) {
        const auto& [a, b] = door->points;
        const Vec2 middle = a + (b - a) * door->at;
        const Vec2 half = unit(b - a) * ((door->width + door->thickness) / 2);
        Skeleton parts{{}, door->thickness / 2};
        if (dot(middle - half - a, half) >= 0)
            parts.chains.push_back({a, middle - half});
        if (dot(b - middle - half, half) >= 0)
            parts.chains.push_back({middle + half, b});
        return parts;
    }
    if (const auto* box = std::get_if<Rectangle>(&shape)) {
        const Vec2 u = polar(box->size.x() / 2, box->angle);
        const Vec2 v = polar(box->size.y() / 2, box->angle + 90);
        const Vec2& c = box->centre;
        return {{closed({c - u - v, c + u - v, c + u + v, c - u + v})}};
    }
    const auto& polygon = std::get<Polygon>(shape);
    Skeleton skeleton{{closed(polygon.points)}};
    for (const auto& hole : polygon.holes)
        skeleton.chains.push_back(closed(hole));
    return skeleton;
}

Vec2 closestOnChains(const Skeleton& skeleton, const Vec2& point)
{
    Vec2 best = skeleton.chains.front().front();
    for (const auto& chain : skeleton.chains) {
        for (std::size_t i = 1; i < chain.size(); ++i) {
            const Vec2 way = chain[i] - chain[i - 1];
            const double share = way == Vec2{} ? 0 : dot(point - chain[i - 1], way) / dot(way, way);
            const Vec2 candidate = chain[i - 1] + way * std::clamp(share, 0.0, 1.0);
            if (length(candidate - point) < length(best - point))
                best = candidate;
        }
    }
    return best;
}

/// Scans round the rim, then ever more finely round the best place.
Vec2 closestOnEllipse(const Ellipse& ellipse, const Vec2& point)
{
    const auto rim = [&](double degrees) {
        const Vec2 spoke = polar(0.5, degrees);
        return ellipse.centre
             + turned({spoke.x() * ellipse.size.x(), spoke.y() * ellipse.size.y()}, ellipse.angle);
    };
    double best = 0;
    for (int pass = 0; pass < 6; ++pass) {
        const double middle = best;
        for (int i = -45; i <= 45; ++i) {
            const double angle = middle + i * 4 * std::pow(40, -pass);
            if (length(rim(angle) - point) < length(rim(best) - point))
                best = angle;
        }
    }
    return rim(best);
}

} // namespace

Layout layoutOf(Edges edges, std::vector<Shape> walls, Contact contact)
{
    return {.world = {{100, 100, 0}, edges}, .contact = contact, .walls = std::move(walls)};
}

Vec2 polar(double radius, double degrees)
{
    const double radians = degrees * std::numbers::pi / 180;
    return {radius * std::cos(radians), radius * std::sin(radians)};
}

std::vector<Vec2> regularPolygon(const Vec2& centre, double radius, int sides)
{
    std::vector<Vec2> corners(sides);
    for (int i = 0; i < sides; ++i)
        corners[i] = centre + polar(radius, 360.0 * i / sides);
    return corners;
}

bool isInPolygon(const std::vector<Vec2>& corners, const Vec2& point)
{
    int winding = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = corners[i] - point;
        const Vec2 b = corners[(i + 1) % corners.size()] - point;
        if (a.y() <= 0 && b.y() > 0 && cross(a, b) > 0)
            ++winding;
        if (a.y() > 0 && b.y() <= 0 && cross(a, b) < 0)
            --winding;
    }
    return winding != 0;
}

bool isInShape(const Shape& shape, const Vec2& point)
{
    if (const auto* ellipse = std::get_if<Ellipse>(&shape)) {
        const Vec2 local = turned(point - ellipse->centre, -ellipse->angle);
        return length(Vec2{local.x() / ellipse->size.x(), local.y() / ellipse->size.y()}) <= 0.5;
    }
    const Skeleton skeleton = skeletonOf(shape);
    if (length(closestOnChains(skeleton, point) - point) <= skeleton.radius)
        return true;
    const auto surrounds = [&](const auto& chain) { return isInPolygon(chain, point); };
    return (std::holds_alternative<Polygon>(shape) || std::holds_alternative<Rectangle>(shape))
        && std::count_if(skeleton.chains.begin(), skeleton.chains.end(), surrounds) == 1;
}

Vec2 closestPoint(const Shape& shape, const Vec2& point)
{
    if (const auto* ellipse = std::get_if<Ellipse>(&shape))
        return closestOnEllipse(*ellipse, point);
    const Skeleton skeleton = skeletonOf(shape);
    const Vec2 spine = closestOnChains(skeleton, point);
    return spine + unit(point - spine) * skeleton.radius;
}

bool isInSolid(const Layout& layout, const Vec3& point, int group)
{
    const auto inWall = [&](const Shape& wall) { return isInShape(wall, flat(point)); };
    const auto inObstacle = [&](const Obstacle& obstacle) {
        return obstacle.group.value_or(group) == group
            && length(layout.world.offset(point, obstacle.centre)) <= obstacle.radius;
    };
    return std::any_of(layout.walls.begin(), layout.walls.end(), inWall)
        || std::any_of(layout.obstacles.begin(), layout.obstacles.end(), inObstacle);
}

Vec3f Chance::pointIn(const World& world)
{
    return rounded(Vec3::of([&](int axis) { return world.size[axis] * between(0, 0.999999); }));
}

Vec3f Chance::velocity(double speed, int dimensions)
{
    const Vec2 heading = polar(1, between(0, 360));
    return rounded(unit(lifted(heading, dimensions == 3 ? between(-1, 1) : 0)) * speed);
}

Shape Chance::shape(const Vec2& centre, double reach)
{
    const Vec2 size{between(0.02, 2) * reach, between(0.02, 1) * reach};
    const double angle = below(3) == 0 ? 0 : between(0, 360);
    const double thickness = below(2) == 0 ? 0 : between(0, 0.3) * reach;
    std::vector<Vec2> star(5 + below(5));
    for (int i = 0; i < std::ssize(star); ++i) {
        const double bearing = angle + 360.0 * i / static_cast<double>(star.size());
        star[i] = centre + polar(between(0.4, 1) * reach, bearing);
    }
    switch (below(7)) {
    case 0:
        return Rectangle{centre, size, angle};
    case 1:
        return Ellipse{centre, size, angle};
    case 2:
        return Circle{centre, size.y()};
    case 3:
        return Polygon{star};
    case 4:
        return Polygon{star, {regularPolygon(centre, 0.3 * reach, 4)}};
    case 5:
        return Line{star, thickness, below(2) == 0};
    default:
        return Doorway{{centre - polar(reach, angle), centre + polar(reach, angle)},
                       thickness,
                       0.3 * reach,
                       between(0.3, 0.7)};
    }
}

Layout Chance::layout()
{
    Layout result = layoutOf(static_cast<Edges>(below(4)), {}, static_cast<Contact>(below(2)));
    result.world.size = {between(80, 120), 100, below(2) == 0 ? 0 : between(20, 60)};
    for (int left = 1 + below(12); left > 0; --left) {
        const Vec2 centre{between(-10, 110), between(-10, 110)};
        result.walls.push_back(shape(centre, between(5, 35)));
    }
    for (int left = below(6); left > 0; --left) {
        result.obstacles.push_back({widened(pointIn(result.world)), between(1, 20),
                                    below(3) == 0 ? std::optional(below(2)) : std::nullopt});
    }
    return result;
}

Layout Chance::crowdedLayout()
{
    Layout result = layout();
    result.walls.resize(below(2));
    const int kinds = 1 + below(4);
    for (int left = 20 + below(400); left > 0; --left) {
        const Vec2 node{5.0 * below(21), 5.0 * below(21)};
        const Vec2 next = node + (below(2) == 0 ? Vec2{5, 0} : Vec2{0, 5});
        const int kind = below(kinds);
        result.walls.push_back(kind == 0   ? Line{{node, next}, 0.5 * below(2)}
                               : kind == 1 ? Shape(Rectangle{node, {5, 5}})
                               : kind == 2 ? Shape(Circle{node, between(0, 3)})
                                           : shape({between(0, 100), between(0, 100)}, 2));
    }
    return result;
}

} // namespace volery
