#pragma once

#include "volery/geometry/box.h"

#include <vector>

namespace volery {

/// The directions in which an eye at the origin can still see, as nearer things hide more of them.
class Horizon {
public:
    /// Opens every direction again.
    void clear();

    /// Hides the directions from `first` anticlockwise to `last`.
    void hide(const Vec2& first, const Vec2& last);

    bool shows(const Vec2& point);

    /// Whether it shows any part of `box`.
    bool shows(const Box& box);

private:
    static constexpr double fullTurn = 4;

    /// Rises with the angle of `direction`, from 0 to `fullTurn`, and needs no trigonometry.
    static double bearing(const Vec2& direction);

    void hide(const Stretch& bearings);
    bool shows(const Stretch& bearings);
    void takeOutPending();

    /// The first open stretch that ends at or after `bearing`, or the number of stretches.
    std::size_t firstUpTo(double bearing);

    std::vector<Stretch> open_{{0, fullTurn}}; ///< Apart, and in rising order.
    std::size_t lastFound_ = 0;

    /// Hidden, but still in `open_`. The sides of a wall mostly come in a row, and go out as one.
    std::optional<Stretch> pending_;
};

} // namespace volery
