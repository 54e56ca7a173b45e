#include "elongation.h"

#include "volery/geometry/angle.h"

#include <algorithm>
#include <complex>
#include <limits>
#include <numbers>
#include <numeric>

namespace volery {
namespace {

/// Headings and positions are stored to this share of their size.
constexpr double precision = std::numeric_limits<float>::epsilon();

/// The unit vector along the mean heading of those that move; nothing if their headings cancel.
std::optional<Vec3> courseOf(const View& view, const std::vector<int>& rows)
{
    Vec3 sum;
    int moving = 0;
    for (const int row : rows) {
        if (view.velocity.at(row) != Vec3f{}) {
            sum += widened(view.heading.at(row));
            ++moving;
        }
    }
    return length(sum) > precision * moving ? std::optional(unit(sum)) : std::nullopt;
}

/// Moves each point by whole periods along `axis`, to lie closest to their circular mean.
void unwrap(std::vector<Vec3>& points, int axis, double period)
{
    const double wavenumber = 2 * std::numbers::pi / period;
    std::complex<double> sum;
    for (const Vec3& point : points)
        sum += std::polar(1.0, point[axis] * wavenumber);
    const double middle = std::arg(sum) / wavenumber;
    for (Vec3& point : points)
        point[axis] -= period * std::round((point[axis] - middle) / period);
}

std::vector<Vec3> offsetsFromCentroid(const View& view, const std::vector<int>& rows)
{
    std::vector<Vec3> points;
    points.reserve(rows.size());
    for (const int row : rows)
        points.push_back(widened(view.position.at(row)));
    for (int axis = 0; view.world.edges == Edges::Wrap && axis < view.world.dimensions(); ++axis)
        unwrap(points, axis, view.world.span()[axis]);

    const Vec3 centroid
        = std::accumulate(points.begin(), points.end(), Vec3{}) / static_cast<double>(rows.size());
    for (Vec3& point : points)
        point -= centroid;
    return points;
}

/// One principal axis of the cross-section, at right angles to `course`. Where no axis stands out,
/// as in a square, it is the level one.
Vec3 beamOf(const std::vector<Vec3>& offsets, const Vec3& course)
{
    const Vec3 level = leftOf(course);
    const Vec3 raised = cross(course, level);

    // Doubling each point's angle makes opposite points agree.
    Vec2 doubled;
    double spread = 0;
    for (const Vec3& offset : offsets) {
        const Vec2 point{dot(offset, level), dot(offset, raised)};
        doubled += rotated(point, point);
        spread += dot(point, point);
    }
    if (length(doubled) <= precision * spread)
        return level;
    const Vec2 halved = unit(unit(doubled.x() < 0 ? -doubled : doubled) + Vec2{1, 0});
    return level * halved.x() + raised * halved.y();
}

double extentOf(const std::vector<Vec3>& offsets, const Vec3& axis)
{
    const auto along = [&](const Vec3& offset) { return dot(offset, axis); };
    const auto [first, last] = std::ranges::minmax(offsets, {}, along);
    return along(last) - along(first);
}

} // namespace

std::optional<double> elongationOf(const View& view, std::optional<int> group)
{
    std::vector<int> rows;
    for (int row = 0; row < view.count; ++row) {
        if (!group || view.group[row] == *group)
            rows.push_back(row);
    }
    const std::optional<Vec3> course = courseOf(view, rows);
    if (!course)
        return std::nullopt;

    const std::vector<Vec3> offsets = offsetsFromCentroid(view, rows);
    const Vec3 beam = beamOf(offsets, *course);
    const double along = extentOf(offsets, *course);
    const double across
        = std::max(extentOf(offsets, beam), extentOf(offsets, cross(*course, beam)));
    return across > precision * along ? std::optional(along / across) : std::nullopt;
}

} // namespace volery
