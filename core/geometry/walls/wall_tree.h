#pragma once

#include "volery/geometry/box.h"
#include "volery/geometry/world.h"

#include <span>
#include <vector>

namespace volery {

class ShapeSet;

/// The walls and reflecting edges in floats, laid out for `behaviour/wall_push.h` to search with
/// SIMD lanes. Walls that touch are one wall here. One tree holds the walls, in the order in which
/// their pushes add up, and each wall of many strokes has a tree of its own.
class WallTree {
public:
    static constexpr int fanOut = 16;

    /// A wall with no more strokes than this has no tree.
    static constexpr int fewStrokes = 8;

    enum class Fit {
        Exact,
        Clipped, ///< It reaches beyond a wrapped edge.
        Loose    ///< It only encloses an oval.
    };

    /// A capsule, measured from a point near its middle that floats hold exactly. So distances are
    /// as precise far from the origin as close to it.
    struct Stroke {
        std::array<float, 2> anchor{};
        std::array<float, 2> along{}; ///< A unit vector.
        float first = 0;              ///< How far along its ends lie.
        float last = 0;
        float height = 0; ///< How far to the left its spine passes.
        float radius = 0;
        Fit fit = Fit::Exact;
    };

    /// One that has become part of a later wall has no strokes and no tree.
    struct Wall {
        int first = 0;  ///< Of its strokes.
        int count = 0;  ///< Without those of earlier walls, which only its tree leads to.
        int root = -1;  ///< Of its tree.
        float size = 0; ///< How far any of its strokes reaches from its anchor.
    };

    /// The boxes round consecutive nodes, strokes or walls. Spare ones have a size of -infinity.
    struct alignas(64) Node {
        std::array<std::array<float, fanOut>, 2> middles{};
        std::array<std::array<float, fanOut>, 2> halfSizes{};
        int first = 0;
        bool isLeaf = false;
    };

    /// `components` is the result of the function of that name. `base` is the tree of the walls'
    /// base, if they have one; this begins as a copy of it.
    WallTree(const ShapeSet& walls, std::span<const int> components, const World& world,
             const WallTree* base);

    const Stroke* strokes() const { return strokes_.data(); }
    const Wall* walls() const { return walls_.data(); }
    const Node* nodes() const { return nodes_.data(); }

    /// Of the tree of walls; -1 if there are none.
    int root() const { return root_; }

    /// How far apart strokes would be if they were spread evenly.
    float spacing() const { return spacing_; }

    /// Within a longer range, an agent might find two copies of a stroke across wrapped edges.
    float longestRange() const { return longestRange_; }

private:
    class Builder;

    /// What it takes to join a later wall to this one.
    struct Extent {
        Box box;
        int piece = -1; ///< Any of its own; -1 for the reflecting edges.
    };

    std::vector<Stroke> strokes_;
    std::vector<Wall> walls_;
    std::vector<Extent> extents_; ///< By wall.
    std::vector<Node> nodes_;
    Box bounds_;
    int root_ = -1;
    float spacing_ = 0;
    float longestRange_ = std::numeric_limits<float>::infinity();
};

} // namespace volery
