#include "volery/geometry/angle.h"

#include <numbers>

namespace volery {

Vec2 direction(double degrees)
{
    const double turned = std::fmod(degrees, 360);
    const double quarters = std::round(turned / 90);
    const double x = (turned - 90 * quarters) * (std::numbers::pi / 180);

    // Within an eighth of a turn, ten terms of each Taylor series reach double precision.
    double cosine = 1;
    double sine = 1;
    for (int n = 18; n > 0; n -= 2) {
        cosine = 1 - cosine * x * x / (n * (n - 1));
        sine = 1 - sine * x * x / (n * (n + 1));
    }

    Vec2 result{cosine, sine * x};
    for (int left = static_cast<int>(quarters) & 3; left > 0; --left)
        result = perpendicular(result);
    return result + Vec2{}; // adding zero turns -0 into 0
}

} // namespace volery
