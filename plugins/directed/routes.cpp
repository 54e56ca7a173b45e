#include "routes.h"

namespace volery {

std::shared_ptr<const Routes> Routes::of(const View& view,
                                         const std::shared_ptr<const Routes>& previous)
{
    const Layout& layout = view.terrain->layout();
    const bool sameWalls = previous && previous->map_->suits(layout);

    auto routes = std::make_shared<Routes>();
    routes->map_ = sameWalls ? previous->map_
                             : std::make_shared<const Roadmap>(
                                 view.terrain, previous ? previous->map_.get() : nullptr);
    for (const PlacedMarker& marker : view.markers) {
        Goal& goal = routes->goals_.emplace_back();
        if (marker.kind != MarkerKind::Goal)
            continue;
        goal.position = flat(widened(marker.position));
        goal.route = sameWalls ? previous->find(goal.position) : nullptr;
        if (!goal.route)
            goal.route = std::make_shared<const Route>(routes->map_, goal.position);
    }
    return sameWalls && routes->goals_ == previous->goals_ ? previous : routes;
}

std::shared_ptr<const Route> Routes::find(const Vec2& position) const
{
    const auto found = std::ranges::find_if(
        goals_, [&](const Goal& goal) { return goal.route && goal.position == position; });
    return found == goals_.end() ? nullptr : found->route;
}

} // namespace volery
