#include "volery/metrics/averages.h"

#include "volery/geometry/angle.h"
#include "volery/metrics/sums.h"

#include <numbers>

namespace volery {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

/// Sines and cosines to fourteen places, from a table and a short series, since the C library's
/// would cost more than a step does.
class SineTable {
public:
    static constexpr int marks = 1024;

    SineTable()
    {
        for (int mark = 0; mark < marks; ++mark)
            directions_[mark] = direction(360.0 * mark / marks);
    }

    /// The unit vector at an angle given in marks.
    Vec2 operator()(double angle) const
    {
        const long mark = std::lrint(angle);
        const double x = (angle - static_cast<double>(mark)) * (fullTurn / marks);
        const double square = x * x;
        return rotated(directions_[mark & (marks - 1)],
                       {1 - square * (0.5 - square * (1.0 / 24)), x - x * square * (1.0 / 6)});
    }

private:
    std::array<Vec2, marks> directions_;
};

/// The mean of the unit vectors that the values stand for, when a period is one turn.
Vec2 meanResultant(const float* values, int count, double period, const Workers& workers)
{
    static const SineTable sines;
    const double marksPerUnit = SineTable::marks / period;
    return sumOver(count, workers, [&](int row) { return sines(values[row] * marksPerUnit); })
         / count;
}

/// A sum over some of the agents, and their number.
struct CountedSum {
    Vec3 sum;
    int count = 0;

    void operator+=(const CountedSum& other)
    {
        sum += other.sum;
        count += other.count;
    }
};

template <typename Term>
std::optional<Vec3> meanOverMoving(const Agents& agents, const Workers& workers, const Term& term)
{
    const CountedSum total = sumOver(agents.count, workers, [&](int row) {
        return agents.velocity[row] == Vec3f{} ? CountedSum{} : CountedSum{term(row), 1};
    });
    if (total.count == 0)
        return std::nullopt;
    return total.sum / total.count;
}

} // namespace

Centroid centroid(const Agents& agents, const Wrapping& wrapping, const Workers& workers)
{
    Centroid centre;
    for (int axis = 0; axis < agents.dimensions; ++axis) {
        const float* values = agents.position.axes[axis].data();
        double rough = 0;
        if (wrapping.wraps(axis)) {
            const double period = wrapping.period(axis);
            const Vec2 resultant = meanResultant(values, agents.count, period, workers);
            rough = wrapping.inside(axis,
                                    std::atan2(resultant.y(), resultant.x()) / fullTurn * period);
            centre.isCentre[axis] = length(resultant) >= Centroid::shortestResultant;
        }

        // Positions are summed, not offsets from `rough`: its rounding would leave an agent that is
        // on the centre a hair away, with a direction from it that counts in full towards milling.
        const double sum = sumOver(agents.count, workers, [&](int row) {
            return wrapping.nearest(axis, values[row], rough);
        });
        centre.point[axis] = wrapping.inside(axis, sum / agents.count);
    }
    return centre;
}

double meanSpeed(const Agents& agents, const Workers& workers)
{
    const auto speed = [&](int row) { return length(widened(agents.velocity[row])); };
    return sumOver(agents.count, workers, speed) / agents.count;
}

double meanDistance(const Agents& agents, const Vec3& centre, const Wrapping& wrapping,
                    const Workers& workers)
{
    const auto distance = [&](int row) {
        return length(wrapping.nearest(widened(agents.position[row]), centre) - centre);
    };
    return sumOver(agents.count, workers, distance) / agents.count;
}

std::optional<Vec3> meanHeading(const Agents& agents, const Workers& workers)
{
    return meanOverMoving(agents, workers, [&](int row) { return widened(agents.heading[row]); });
}

std::optional<Vec3> meanRotation(const Agents& agents, const Vec3& centre, const Wrapping& wrapping,
                                 const Workers& workers)
{
    return meanOverMoving(agents, workers, [&](int row) {
        const Vec3 offset = wrapping.nearest(widened(agents.position[row]), centre) - centre;
        return cross(unit(offset), widened(agents.heading[row]));
    });
}

} // namespace volery
