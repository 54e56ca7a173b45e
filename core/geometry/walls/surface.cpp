#include "volery/geometry/walls/surface.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/shapes/touch.h"
#include "volery/geometry/walls/solids.h"

namespace volery {
namespace {

constexpr int spokes = 16;

Vec2 spoke(int number)
{
    return direction(360.0 * number / spokes);
}

template <typename Body, int D>
double skinOf(const Body& body, const Vector<double, D>& point)
{
    return skin(point) + 64 * roundingError(body);
}

std::vector<Vec2> pointsRound(const Oval& oval)
{
    std::vector<Vec2> points(2 * std::size_t{spokes});
    for (int i = 0; i < std::ssize(points); ++i)
        points[i] = oval.at(direction(180.0 * i / spokes));
    return points;
}

/// Half a turn round each end, so both ends of both straight sides are among them.
std::vector<Vec2> pointsRound(const Capsule& capsule)
{
    const Vec2 left
        = capsule.from == capsule.to ? Vec2{0, 1} : perpendicular(unit(capsule.to - capsule.from));
    const int stride = capsule.radius > 0 ? 1 : spokes / 2;
    std::vector<Vec2> points;
    for (const auto& [end, start] : {std::pair(capsule.from, left), std::pair(capsule.to, -left)}) {
        const double reach = capsule.radius + skinOf(Convex(capsule), end);
        for (int i = 0; i <= spokes / 2; i += stride)
            points.push_back(end + rotated(start, spoke(i)) * reach);
    }
    return points;
}

std::vector<Vec3> pointsRound(const Ball& ball, int dimensions)
{
    std::vector<Vec3> points;
    const int steepest = dimensions == 3 ? 2 : 0;
    for (int level = -steepest; level <= steepest; ++level) {
        const Vec2 rise = direction(35.0 * level) * ball.radius;
        for (int i = 0; i < spokes; i += level == 0 ? 1 : 2)
            points.push_back(ball.centre + lifted(spoke(i) * rise.x(), rise.y()));
    }
    return points;
}

} // namespace

Proximity<3> Surface::proximity(const Vec3& point) const
{
    if (const auto* body = std::get_if<const Convex*>(&owner_)) {
        const auto [distance, normal] = volery::proximity(**body, flat(point));
        return {distance - skinOf(**body, flat(point) - normal * distance), lifted(normal)};
    }
    if (const auto* ball = std::get_if<const Ball*>(&owner_)) {
        const auto [distance, normal] = volery::proximity(**ball, point);
        return {distance - skinOf(**ball, point - normal * distance), normal};
    }
    const auto& plane = std::get<Plane>(owner_);
    return {(point[plane.axis] - plane.level) * plane.inward - plane.level * 0x1p-23,
            Vec3::of([&](int axis) { return axis == plane.axis ? plane.inward : 0; })};
}

Box Surface::bounds() const
{
    Box box = Box::everywhere();
    if (const auto* body = std::get_if<const Convex*>(&owner_))
        box = volery::bounds(**body);
    else if (const auto* ball = std::get_if<const Ball*>(&owner_))
        box = Box::around(flat((*ball)->centre), (*ball)->radius);
    return box.padded(2 * std::max(skin(box.low), skin(box.high)));
}

Vec3 Surface::closestTo(const Vec3& point) const
{
    const auto [distance, normal] = proximity(point);
    return point - normal * distance;
}

std::optional<Vec3> Surface::oppositeTo(const Vec3& point) const
{
    const auto* body = std::get_if<const Convex*>(&owner_);
    if (!body || capsuleRound(**body).radius > 0)
        return std::nullopt;
    const auto [distance, normal] = volery::proximity(**body, flat(point));
    const Vec2 closest = flat(point) - normal * distance;
    return lifted(closest - normal * skinOf(**body, closest), point.z());
}

bool Surface::mayMeet(const Surface& other) const
{
    if (other.owner_.index() < owner_.index())
        return other.mayMeet(*this);
    if (isEdge())
        return true;

    const Box box = bounds();
    const double slack = 4 * skin(Vec2{magnitude(box), 0});
    if (const auto* ball = std::get_if<const Ball*>(&owner_)) {
        const auto& [centre, radius] = **ball;
        return std::abs(other.proximity(centre).distance) <= radius + slack + 4 * skin(centre);
    }
    if (const auto* plane = std::get_if<Plane>(&other.owner_)) {
        const int axis = plane->axis;
        return axis == 2 || (box.low[axis] <= plane->level && plane->level <= box.high[axis]);
    }
    const Convex& body = *std::get<const Convex*>(other.owner_);
    return sharedPoint(*std::get<const Convex*>(owner_), body, slack + 2 * touchingDistance(body))
        .has_value();
}

std::vector<Vec3> Surface::landmarks(const Vec3& point, int dimensions) const
{
    std::vector<Vec3> points{closestTo(point)};
    if (const auto* ball = std::get_if<const Ball*>(&owner_)) {
        for (const Vec3& mark : pointsRound(**ball, dimensions))
            points.push_back(mark);
    } else if (const auto* body = std::get_if<const Convex*>(&owner_)) {
        for (const Vec2& mark :
             std::visit([](const auto& kind) { return pointsRound(kind); }, **body))
            points.push_back(lifted(mark, point.z()));
    }
    return points;
}

// Each round takes the surfaces' tangent planes at the guess and drops `point` onto all of them.
std::optional<Vec3> closestOnAll(std::span<const Surface> surfaces, const Vec3& point, Vec3 guess)
{
    constexpr int mostRounds = 48;
    constexpr int mostSetbacks = 4; // a search that keeps lengthening its stride is lost
    double lastChange = Box::endless;
    int setbacks = 0;
    for (int round = 0; round < mostRounds; ++round) {
        Vec3 next = point;
        std::array<Vec3, 3> spent{}; // unit vectors, along which `next` may no longer move
        for (std::size_t i = 0; i < surfaces.size(); ++i) {
            const auto [distance, normal] = surfaces[i].proximity(guess);
            Vec3 way = normal;
            for (const Vec3& earlier : spent)
                way -= earlier * dot(way, earlier);
            const double effect = dot(way, way);
            if (!(effect > 1e-20))
                return {};
            next -= way * ((distance + dot(normal, next - guess)) / effect);
            spent[i] = unit(way);
        }
        const double change = magnitude(next - guess);
        guess = next;
        setbacks += change >= lastChange ? 1 : 0;
        lastChange = change;
        if (change <= skin(guess) / 16 || setbacks == mostSetbacks)
            break;
    }
    return guess;
}

} // namespace volery
