#pragma once

#include "volery/geometry/box.h"

#include <vector>

namespace volery {

/// The directions in which an eye at the origin can still see, as nearer things hide more of them.
class Horizon {
public:
    /// Opens every direction again.
    void clear() { open_.assign(1, {0, fullTurn}); }

    /// Hides the directions from `first` anticlockwise to `last`.
    void hide(const Vec2& first, const Vec2& last);

    bool shows(const Vec2& point) const;

    /// Whether it shows any part of `box`.
    bool shows(const Box& box) const;

private:
    static constexpr double fullTurn = 4;

    /// Rises with the angle of `direction`, from 0 to `fullTurn`, and needs no trigonometry.
    static double bearing(const Vec2& direction);

    void hide(const Stretch& bearings);
    bool shows(const Stretch& bearings) const;

    std::vector<Stretch> open_{{0, fullTurn}}; ///< Apart, and in rising order.
};

} // namespace volery
