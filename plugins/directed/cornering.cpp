#include "cornering.h"

#include "volery/geometry/angle.h"

namespace volery {

Vec3 velocityRoundCorner(const View& view, int row, double minSpeed, double maxSpeed)
{
    const Wayfinder wayfinder(view, row, 0);
    const Vec3f position = view.position.at(row);
    const WayToGoal way = wayfinder.from(widened(position)).value_or(WayToGoal{});
    const double stride = maxSpeed * view.dt;

    // The next leg starts on the corner, so this speed gets there in a whole number of steps.
    const double steps = std::max(1.0, std::ceil(way.straight / stride));
    const Vec3 landing = way.direction * std::max(way.straight / (steps * view.dt), minSpeed);
    if (steps > 1)
        return landing;

    const Vec3 ahead = way.direction * maxSpeed;
    Vec3 best = ahead;
    double mostGain = 0;
    const auto tryOut = [&](const Vec3& velocity) {
        const Travel travel
            = view.terrain->move(position, rounded(velocity), view.dt, view.group[row]);
        double gain = travel.fate == Travel::Fate::Exited ? Box::endless : 0;
        if (travel.fate == Travel::Fate::Alive) {
            const auto onward = wayfinder.from(widened(travel.position));
            gain = onward ? way.length - onward->length : 0;
        }
        if (gain > mostGain) {
            mostGain = gain;
            best = velocity;
        }
    };
    tryOut(ahead);
    if (mostGain < stride / 2)
        tryOut(landing);
    if (mostGain > stride / 4)
        return best;

    // Where a step is longer than the passage, only a rebound may gain. If nothing does, a random
    // step now and then keeps the agent from going back and forth for ever.
    constexpr int tries = 12;
    Draws draws(view.dice, view.id[row], "cornering");
    const auto anyVelocity = [&] {
        const Vec2 level = rotated(flat(way.direction), direction(360 * draws.uniform()));
        return lifted(level, way.direction.z())
             * (minSpeed + (maxSpeed - minSpeed) * draws.uniform());
    };
    if (mostGain == 0 && draws.uniform() < 0.5)
        best = anyVelocity();
    for (int left = tries; left > 0; --left)
        tryOut(anyVelocity());
    return best;
}

} // namespace volery
