#pragma once

#include "volery/geometry/shapes/area.h"

#include <functional>

namespace volery {

/// Gives random numbers in [0, 1).
using Uniform = std::function<double()>;

/// Chooses among things in proportion to their weights.
class WeightedSampler {
public:
    void add(double weight) { totals_.push_back(total() + std::max(0.0, weight)); }
    void clear() { totals_.clear(); }
    double total() const { return totals_.empty() ? 0 : totals_.back(); }

    /// The index of the thing chosen; the last one if all weights are 0.
    std::size_t draw(const Uniform& uniform) const
    {
        return std::upper_bound(totals_.begin(), totals_.end() - 1, uniform() * total())
             - totals_.begin();
    }

private:
    std::vector<double> totals_;
};

/// Draws points uniformly from what rings enclose, however thin or winding that is: first x, by the
/// height that they enclose there, and then y.
class AreaSampler {
public:
    /// Each ring has the inside on its left. They may overlap. Only what is in `box` counts.
    AreaSampler(std::vector<Ring> rings, const Box& box);

    /// An overlap counts once for each ring.
    double area() const { return slabs_.total(); }

    /// Rejects some points where rings overlap, to keep the density uniform, and all if there is no
    /// area.
    std::optional<Vec2> sample(const Uniform& uniform) const;

private:
    /// The height enclosed at the two sides of a slab, between which it changes linearly.
    struct Heights {
        double left = 0;
        double right = 0;
    };

    void measure(std::size_t first, std::size_t last, Heights heights,
                 const std::vector<Area::Side>& sides);
    double sampleX(const Uniform& uniform) const;

    Area area_;
    std::vector<double> borders_; ///< Of the slabs: the x of every corner, in order.
    std::vector<Heights> heights_;
    WeightedSampler slabs_;
};

} // namespace volery
