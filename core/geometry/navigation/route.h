#pragma once

#include "volery/geometry/navigation/visibility_graph.h"

namespace volery {

class AmendedGraph;

/// The shortest ways round the walls to one goal, seen from above. Immutable, and a function of
/// the walls and the goal alone.
class Route {
public:
    struct Way {
        Vec2 direction; ///< In which it sets out; zero at the goal.
        double length = 0;
        bool isDirect = false; ///< It is the way that there would be without walls.
        double straight = 0;   ///< How far it runs before it first bends.
    };

    /// A goal beyond edges that do not wrap is reached at the nearest point of the world.
    Route(std::shared_ptr<const AmendedGraph> graph, const Vec2& goal);

    /// From a free point; nothing if walls cut it off from the goal. Of two ways that are equal
    /// but for rounding, a `lean` of 1 takes the one more to the left, and -1 the other. A way
    /// longer than `limit` need not be found.
    std::optional<Way> from(const Vec2& point, double lean = 0, double limit = Box::endless) const;

private:
    /// How the way goes on from a corner.
    struct Onward {
        Vec2 leg;
        double length = Box::endless;
    };

    void spreadFrom(const VisibilityGraph::VisibleSet& visible);
    Way wayBy(int number, const Vec2& point, const Vec2& offset) const;

    std::shared_ptr<const AmendedGraph> graph_;
    Vec2 goal_;
    std::vector<Onward> onward_;

    /// By cell, a bit for each period in which it may see the goal.
    std::vector<unsigned> visibleCells_;
};

} // namespace volery
