#pragma once

#include "volery/geometry/navigation/amended_graph.h"
#include "volery/geometry/navigation/route.h"

namespace volery {

inline std::shared_ptr<const VisibilityGraph> graphOf(const Layout& layout,
                                                      const VisibilityGraph* previous = nullptr)
{
    return std::make_shared<const VisibilityGraph>(std::make_shared<const Terrain>(layout),
                                                   previous);
}

/// With no walls added to the graph.
inline Route routeOn(std::shared_ptr<const VisibilityGraph> graph, const Vec2& goal)
{
    return {std::make_shared<const AmendedGraph>(std::move(graph)), goal};
}

} // namespace volery
