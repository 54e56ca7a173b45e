#include "graph_pool.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/navigation/cracks.h"
#include "volery/geometry/walls/layout_changes.h"

namespace volery {
namespace {

Layout withoutWalls(const Layout& layout)
{
    return {.world = layout.world, .origin = layout.origin};
}

Layout wallsOf(const Layout& layout)
{
    Layout result = withoutWalls(layout);
    result.walls = layout.walls;
    result.rampedWalls = layout.rampedWalls;
    return result;
}

bool isRamped(const Layout& layout, int wall)
{
    return std::ranges::binary_search(layout.rampedWalls, wall);
}

void addWall(Layout& layout, Shape shape, bool ramped)
{
    if (ramped)
        layout.rampedWalls.push_back(static_cast<int>(layout.walls.size()));
    layout.walls.push_back(std::move(shape));
}

Layout withDiscs(const Layout& layout, std::span<const int> obstacles)
{
    Layout result = wallsOf(layout);
    for (const int number : obstacles) {
        const Obstacle& obstacle = layout.obstacles[number];
        const bool ramped = std::ranges::binary_search(layout.rampedObstacles, number);
        forEachImage(layout.world, flat(wrapped(layout.world, obstacle.centre)), obstacle.radius,
                     [&](const Vec2& image) {
                         addWall(result, Circle{image, obstacle.radius}, ramped);
                     });
    }
    return result;
}

/// Null if there is no crack to seal.
std::shared_ptr<const Terrain> sealed(const Terrain& terrain)
{
    const Layout& layout = terrain.layout();
    const double side = std::min(layout.world.size.x(), layout.world.size.y());
    const std::vector<Crack> cracks = cracksIn(terrain.solids(), side * GraphPool::crackShare);
    if (cracks.empty())
        return nullptr;
    Layout result = wallsOf(layout);
    const Vec2 origin = flat(layout.origin);
    for (const auto& [from, to, walls] : cracks)
        addWall(result, Line{{from + origin, to + origin}},
                isRamped(layout, walls[0]) || isRamped(layout, walls[1]));
    return std::make_shared<const Terrain>(std::move(result));
}

} // namespace

template <typename Test>
const GraphPool::GraphEntry* GraphPool::find(const GraphPool& previous, const Test& test) const
{
    for (const GraphPool* pool : {this, &previous}) {
        if (const auto found = std::ranges::find_if(pool->graphs_, test);
            found != pool->graphs_.end())
            return &*found;
    }
    return nullptr;
}

std::shared_ptr<const AmendedGraph> GraphPool::graph(const std::shared_ptr<const Terrain>& walls,
                                                     std::span<const int> obstacles, Cracks cracks,
                                                     const GraphPool& previous)
{
    const Layout withObstacles
        = obstacles.empty() ? Layout{} : withDiscs(walls->layout(), obstacles);
    const Layout& layout = obstacles.empty() ? walls->layout() : withObstacles;
    const auto isAlike = [&](const GraphEntry& entry) {
        const Layout& other = entry.terrain->layout();
        return &other == &layout
            || (other.rampedWalls == layout.rampedWalls && haveSameWalls(other, layout));
    };
    const auto findWith = [&](Cracks wanted) {
        return find(previous, [&](const GraphEntry& entry) {
            return entry.cracks == wanted && isAlike(entry);
        });
    };

    GraphEntry made{.terrain = walls, .cracks = cracks};
    if (const GraphEntry* known = findWith(cracks)) {
        made.graph = known->graph;
        made.terrain = obstacles.empty() ? walls : known->terrain;
        return graphs_.emplace_back(std::move(made)).graph;
    }
    const GraphEntry* open = findWith(Cracks::Open);
    if (!obstacles.empty())
        made.terrain = open ? open->terrain : std::make_shared<const Terrain>(withObstacles);
    if (const auto withSeals = cracks == Cracks::Sealed ? sealed(*made.terrain) : nullptr)
        made.graph = build(withSeals, previous);
    else
        made.graph = open ? open->graph : build(made.terrain, previous);
    return graphs_.emplace_back(std::move(made)).graph;
}

/// The walls that a ramp drives are added to a graph of the others, which then lasts. The ramps
/// decide that, and not what has moved so far, so that the result does not depend on earlier steps.
std::shared_ptr<const AmendedGraph> GraphPool::build(const std::shared_ptr<const Terrain>& terrain,
                                                     const GraphPool& previous) const
{
    const Layout& whole = terrain->layout();
    Layout still = withoutWalls(whole);
    std::optional<Solids> added;
    if (!whole.rampedWalls.empty()) {
        Layout moving = withoutWalls(whole);
        for (int wall = 0; wall < std::ssize(whole.walls); ++wall)
            (isRamped(whole, wall) ? moving : still).walls.push_back(whole.walls[wall]);
        added.emplace(moving);
        if (cornersOf(*added).size() > AmendedGraph::mostAddedCorners)
            added.reset();
    }

    std::shared_ptr<const VisibilityGraph> base;
    const auto suits
        = [&](const GraphEntry& entry) { return entry.graph->base().suits(added ? still : whole); };
    if (const GraphEntry* known = find(previous, suits)) {
        base = known->graph->sharedBase();
    } else {
        // After an edit, graphs are mostly asked for in the order that they were before.
        const GraphEntry* similar = graphs_.size() < previous.graphs_.size()
                                      ? &previous.graphs_[graphs_.size()]
                                  : graphs_.empty() ? nullptr
                                                    : &graphs_.back();
        base = std::make_shared<const VisibilityGraph>(
            added ? std::make_shared<const Terrain>(std::move(still)) : terrain,
            similar ? &similar->graph->base() : nullptr);
    }
    return added ? std::make_shared<const AmendedGraph>(base, std::move(*added), terrain)
                 : std::make_shared<const AmendedGraph>(base);
}

std::shared_ptr<const Route> GraphPool::route(const std::shared_ptr<const AmendedGraph>& graph,
                                              const Vec2& goal, const GraphPool& previous)
{
    const auto isSame
        = [&](const RouteEntry& entry) { return entry.graph == graph && entry.goal == goal; };
    if (const auto found = std::ranges::find_if(routes_, isSame); found != routes_.end())
        return found->route;
    const auto found = std::ranges::find_if(previous.routes_, isSame);
    routes_.push_back(found != previous.routes_.end()
                          ? *found
                          : RouteEntry{graph, goal, std::make_shared<const Route>(graph, goal)});
    return routes_.back().route;
}

} // namespace volery
