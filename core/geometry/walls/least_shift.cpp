#include "volery/geometry/walls/least_shift.h"

#include <algorithm>

namespace volery {
namespace {

/// A shift that lies on the faces of some half-spaces, and the directions that those have fixed.
struct OnFaces {
    Vec3 shift;
    std::array<Vec3, 3> fixed{};
    int count = 0;
};

std::optional<OnFaces> alsoOn(const OnFaces& faces, const HalfSpace& space)
{
    constexpr double leastSine = 1e-4;
    Vec3 way = space.normal;
    for (const Vec3& earlier : faces.fixed)
        way -= earlier * dot(way, earlier);
    const double effect = dot(way, way);
    if (faces.count == 3 || !(effect > leastSine * leastSine))
        return std::nullopt;
    OnFaces result = faces;
    result.shift += way * ((space.least - dot(space.normal, faces.shift)) / effect);
    result.fixed[result.count++] = unit(way);
    return result;
}

/// Tries `faces`, and all that can be made by adding spaces from number `first` on.
void tryFaces(std::span<const HalfSpace> spaces, std::size_t first, const OnFaces& faces,
              std::optional<Vec3>& best)
{
    const double distance = length(faces.shift);
    if (best && length(*best) <= distance)
        return;
    if (std::ranges::all_of(spaces, [&](const HalfSpace& space) {
            return dot(space.normal, faces.shift) >= space.least - 0x1p-30 * distance;
        })) {
        best = faces.shift;
        return;
    }
    for (std::size_t index = first; index < spaces.size(); ++index) {
        if (const std::optional<OnFaces> more = alsoOn(faces, spaces[index]))
            tryFaces(spaces, index + 1, *more, best);
    }
}

} // namespace

std::optional<Vec3> leastShift(std::span<const HalfSpace> spaces)
{
    std::optional<Vec3> best;
    tryFaces(spaces, 0, {}, best);
    return best;
}

} // namespace volery
