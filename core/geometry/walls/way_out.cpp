#include "volery/geometry/walls/way_out.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/shapes/transform.h"

#include <queue>

#include <set>

namespace volery {

/// The ways out that turn round barriers. Each turning point is looked at when a way first comes to
/// it, and serves all later agents.
class CoveredAgentMover::Detours {
public:
    using Exit = Evictor::Found;

    Detours(const World& world, const Barriers& barriers, Evictor& evictor, int group, double z)
        : world_(world)
        , barriers_(barriers)
        , evictor_(evictor)
        , group_(group)
        , points_(barriers.turningPoints(z))
        , connections_(points_.size())
    {
        std::vector<BoxTree::Entry> entries;
        entries.reserve(points_.size());
        for (int item = 0; item < std::ssize(points_); ++item)
            entries.push_back({Box::around(flat(points_[item]), 0), item});
        tree_ = BoxTree(std::move(entries));

        // Among very many points, as in a covered maze, each looks only at what is around it.
        constexpr double mostLinks = 256;
        if (const auto count = static_cast<double>(points_.size()); count > 4 * mostLinks)
            reach_ = magnitude(tree_.bounds().size()) * std::sqrt(mostLinks / count) / 2;
    }

    /// The shortest that is shorter than `limit`, by Dijkstra's algorithm.
    std::optional<Exit> from(const Vec3& start, double limit)
    {
        const std::vector<Link> first = linksFrom(start, std::min(limit, reach_));
        std::priority_queue queue(first.begin(), first.end(), std::greater<>());
        std::set<int> reached;
        std::optional<Exit> best;
        while (!queue.empty() && queue.top().first < limit) {
            const auto [distance, point] = queue.top();
            queue.pop();
            if (!reached.insert(point).second)
                continue;
            const Connections& connections = connectionsOf(point);
            if (connections.exit && distance + connections.exit->distance < limit) {
                limit = distance + connections.exit->distance;
                best = Exit{connections.exit->position, limit};
            }
            for (const auto& [further, next] : connections.links) {
                if (!reached.contains(next))
                    queue.emplace(distance + further, next);
            }
        }
        return best;
    }

private:
    using Link = std::pair<double, int>; ///< How far it is to a turning point, and which.

    struct Connections {
        std::optional<Exit> exit;
        std::vector<Link> links;
    };

    const Connections& connectionsOf(int point)
    {
        std::optional<Connections>& connections = connections_[point];
        if (!connections) {
            const Vec3& place = points_[point];
            const auto exit = evictor_.nearestInSight(place, group_, barriers_, reach_);
            connections = Connections{exit, linksFrom(place, exit ? exit->distance : reach_)};
        }
        return *connections;
    }

    std::vector<Link> linksFrom(const Vec3& start, double reach) const
    {
        std::vector<Link> links;
        forEachImage(world_, flat(start), reach, [&](const Vec2& image) {
            const Box near = Box::around(image, reach);
            tree_.any([&](const Box& box) { return box.overlaps(near); },
                      [&](int point) {
                          const Vec3 way = lifted(flat(points_[point]) - image);
                          if (length(way) <= reach && !barriers_.block(start, way))
                              links.emplace_back(length(way), point);
                          return false;
                      });
        });
        return links;
    }

    const World& world_;
    Barriers barriers_;
    Evictor& evictor_;
    int group_;
    std::vector<Vec3> points_;
    std::vector<std::optional<Connections>> connections_; ///< By point.
    BoxTree tree_;
    double reach_ = Box::endless;
};

CoveredAgentMover::CoveredAgentMover(const Terrain& before, const Terrain& after)
    : before_(before)
    , after_(after)
    , evictor_(after.solids())
{
}

CoveredAgentMover::~CoveredAgentMover() = default;

std::optional<Vec3f> CoveredAgentMover::nearestReachable(const Vec3f& position, int group)
{
    if (after_.isFree(position, group))
        return position;
    const World& world = after_.layout().world;
    Vec3 start = widened(position);
    if (world.edges == Edges::Wrap && !isInside(world, position)) {
        // It goes round by the edge, unless a wall on the other side stands in its way.
        const Vec3 atEdge = widened(clamped(world, start));
        const Vec3 beyond = widened(clamped(world, wrapped(world, start)));
        const Barriers barriers(after_.solids(), covering(beyond, group));
        start = barriers.block(atEdge, start - atEdge) ? atEdge : beyond;
    }

    const Barriers::Exceptions own = covering(start, group);
    if (const auto found = shortestWay(start, own))
        return found;
    const Barriers::Exceptions all = withAllPutDown(own);
    return all == own ? std::nullopt : shortestWay(start, all);
}

Barriers::Exceptions CoveredAgentMover::covering(const Vec3& point, int group) const
{
    const ShapeSet& walls = after_.solids().walls();
    std::set<int> shapes;
    std::set<const Ball*> balls;
    walls.forEachEnclosing(flat(point), [&](int shape) { shapes.insert(shape); });

    // Wide enough to take in all that a way from the point would meet at once.
    const double touching = 4 * roundingError(magnitude(point));
    walls.index().forEach(Box::around(flat(point), touching), [&](int number) {
        const ShapeSet::Piece& piece = walls.piece(number);
        if (proximity(piece.body, flat(point)).distance <= 4 * roundingError(piece.body) + touching)
            shapes.insert(piece.shape);
    });
    const World& world = after_.layout().world;
    forEachImage(world, point, Box::endless, [&](const Vec3& image) {
        after_.solids().obstacles().forEach(
            Box::around(flat(image), touching), group, [&](const Ball& ball) {
                if (proximity(ball, image).distance <= 4 * roundingError(ball) + touching)
                    balls.insert(&ball);
            });
    });
    return {{shapes.begin(), shapes.end()}, {balls.begin(), balls.end()}, group};
}

Barriers::Exceptions CoveredAgentMover::withAllPutDown(Barriers::Exceptions exceptions)
{
    if (!newWalls_) {
        const auto placeOf = [](const Shape& shape) {
            const Box box = bounds(shape);
            return std::pair(box.low, box.high);
        };
        std::multimap<decltype(placeOf({})), const Shape*> old;
        for (const Shape& wall : before_.layout().walls)
            old.emplace(placeOf(wall), &wall);
        newWalls_.emplace();
        const std::vector<Shape>& walls = after_.layout().walls;
        for (int wall = 0; wall < std::ssize(walls); ++wall) {
            const auto [first, last] = old.equal_range(placeOf(walls[wall]));
            if (std::none_of(first, last,
                             [&](const auto& at) { return *at.second == walls[wall]; }))
                newWalls_->push_back(wall);
        }
    }
    std::vector<int> walls;
    std::ranges::set_union(exceptions.walls, *newWalls_, std::back_inserter(walls));
    exceptions.walls = std::move(walls);

    std::set<const Ball*> balls(exceptions.balls.begin(), exceptions.balls.end());
    after_.solids().obstacles().forEach(Box::everywhere(), exceptions.group, [&](const Ball& ball) {
        bool wasThere = false;
        before_.solids().obstacles().forEach(
            Box::around(flat(ball.centre), 0), exceptions.group, [&](const Ball& old) {
                wasThere = wasThere || (old.centre == ball.centre && old.radius == ball.radius);
            });
        if (!wasThere)
            balls.insert(&ball);
    });
    exceptions.balls.assign(balls.begin(), balls.end());
    return exceptions;
}

std::optional<Vec3f> CoveredAgentMover::shortestWay(const Vec3& start,
                                                    const Barriers::Exceptions& exceptions)
{
    const int group = exceptions.group;
    const World& world = after_.layout().world;
    const Barriers barriers(after_.solids(), exceptions);
    const std::optional<Vec3f> nearest = evictor_.nearestFree(rounded(start), group);
    if (!nearest || !barriers.block(start, world.offset(start, widened(*nearest))))
        return nearest;

    // Walls are the same at every height, so without balls one set of detours serves all agents.
    const bool isAlikeInZ = after_.layout().obstacles.empty();
    const double level = clamped(world, start).z();
    const double z = isAlikeInZ ? world.size.z() / 2 : level;
    std::unique_ptr<Detours>& detours = detours_[{exceptions, z}];
    if (!detours)
        detours = std::make_unique<Detours>(world, barriers, evictor_, group, z);
    const auto straight = evictor_.nearestInSight(start, group, barriers, Box::endless);
    auto turning = detours->from(start, straight ? straight->distance : Box::endless);
    if (!turning)
        return straight ? std::optional(straight->position) : std::nullopt;
    if (isAlikeInZ)
        turning->position[2] = static_cast<float>(level);
    return turning->position;
}

} // namespace volery
