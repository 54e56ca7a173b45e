#include "volery/geometry/walls/eviction.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/walls/covered_pieces.h"
#include "volery/geometry/walls/surface.h"

#include <map>

// The nearest free point is the locally closest point of one surface, or of the place where two
// meet, or (among balls in 3D) three. Such candidates are tried in a widening circle.

namespace volery {
namespace {

template <typename T>
std::vector<T> distinct(std::vector<T> items)
{
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}

} // namespace

class Evictor::Search {
public:
    Search(Evictor& evictor, int group, const Barriers* barriers = nullptr,
           double limit = Box::endless)
        : evictor_(evictor)
        , solids_(evictor.solids_)
        , world_(solids_.world())
        , group_(group)
        , barriers_(barriers)
        , distance_(limit)
    {
    }

    std::optional<Vec3f> run(const Vec3& start)
    {
        constexpr double widening = 4;
        const Box solid = solids_.bounds().intersected(footprint(world_));
        const double layer = 4 * skin(start) + 256 * roundingError(magnitude(solids_.bounds()));
        const Vec3 inside = widened(clamped(world_, start));
        const double furthest
            = 2 * length(lifted(solid.size(), world_.size.z())) + length(inside - start) + layer;
        start_ = point_ = start;
        if (barriers_ != nullptr)
            offer(inside);
        for (double radius = layer + furthest * 0x1p-24;;
             radius = std::min(radius * widening, distance_)) {
            forEachImage(world_, start, radius, [&](const Vec3& image) { search(image, radius); });
            if (radius >= distance_ || !(radius <= furthest))
                return best_;
        }
    }

    double distance() const { return distance_; }

private:
    template <typename Visit>
    void forEachSurface(const Box& box, const Visit& visit) const
    {
        std::vector<const Ball*> balls;
        solids_.obstacles().forEach(box, group_, [&](const Ball& ball) { balls.push_back(&ball); });
        for (const Convex* body : evictor_.bareBodies(box))
            visit(Surface(body));
        for (const Ball* ball : distinct(std::move(balls)))
            visit(Surface(ball));

        const bool confined = world_.edges == Edges::Reflect || world_.edges == Edges::Remove;
        for (int axis = 0; confined && axis < world_.dimensions(); ++axis) {
            visit(Surface(Plane{axis, 0, 1}));
            visit(Surface(Plane{axis, world_.span()[axis], -1}));
        }
    }

    /// No point of `surface` is closer than this.
    double leastDistance(const Surface& surface) const
    {
        return std::abs(surface.proximity(point_).distance);
    }

    /// Whether a point at `distance` is worth finding: better than the best, by more than rounding.
    bool improves(double distance) const { return distance < distance_ - skin(point_) / 16; }

    void search(const Vec3& point, double radius)
    {
        point_ = point;
        radius_ = radius;
        std::multimap<double, Surface> near;
        forEachSurface(Box::around(flat(point), radius + skin(point)), [&](const Surface& surface) {
            if (const double least = leastDistance(surface); least <= radius)
                near.emplace(least, surface);
        });

        // These are cheap and most often right, and what they find rules out much of the rest.
        for (const auto& [least, surface] : near) {
            if (improves(least)) {
                offer(surface.closestTo(point));
                offer(surface.oppositeTo(point));
            }
        }
        // A side's far skin is not bettered by exploring it for the sake of its near one.
        const double skins = 3 * skin(flat(point)) + 3 * skin(Vec2{radius, 0});
        for (const auto& [least, surface] : near) {
            if (improves(least + skins) && !surface.isEdge())
                explore(surface);
        }
    }

    void explore(const Surface& surface)
    {
        std::vector<Surface> others;
        const Box within = Box::around(flat(point_), radius_ + skin(point_));
        forEachSurface(surface.bounds().intersected(within), [&](const Surface& other) {
            const double least = leastDistance(other);
            if (other != surface && least <= radius_ && improves(least) && surface.mayMeet(other))
                others.push_back(other);
        });
        const std::vector<Vec3> landmarks = surface.landmarks(point_, world_.dimensions());
        const auto offerAll = [&](std::initializer_list<Surface> meeting) {
            for (const Vec3& landmark : landmarks)
                offer(closestOnAll(meeting, point_, landmark));
        };
        offerAll({surface});
        for (const Surface& other : others)
            offerAll({surface, other});
        if (world_.dimensions() == 2 || !surface.isBall())
            return;
        std::erase_if(others,
                      [&](const Surface& other) { return !improves(leastDistance(other)); });
        for (auto second = others.begin(); second != others.end(); ++second) {
            for (auto third = second + 1; third != others.end(); ++third) {
                if (second->mayMeet(*third))
                    offerAll({surface, *second, *third});
            }
        }
    }

    void offer(const std::optional<Vec3>& candidate)
    {
        if (!candidate)
            return;
        const Vec3 place = wrapped(world_, *candidate);
        const Vec3f position = clamped(world_, place);
        const double distance = length(*candidate - point_);
        const bool inWorld = magnitude(widened(position) - place) <= skin(place) + skin(point_);
        if (inWorld && improves(distance) && solids_.isFree(position, group_)
            && !isBarred(*candidate - point_ + (widened(position) - place))) {
            best_ = position;
            distance_ = distance;
        }
    }

    bool isBarred(const Vec3& way) const
    {
        return barriers_ != nullptr && barriers_->block(start_, way);
    }

    Evictor& evictor_;
    const Solids& solids_;
    const World& world_;
    int group_;
    const Barriers* barriers_;
    Vec3 start_;
    Vec3 point_; ///< The agent, or its image across a wrapped edge.
    double radius_ = 0;
    std::optional<Vec3f> best_;
    double distance_;
};

std::optional<Vec3f> Evictor::nearestFree(const Vec3f& position, int group)
{
    const World& world = solids_.world();
    const Vec3f start
        = isInside(world, position) ? position : clamped(world, wrapped(world, widened(position)));
    if (solids_.isFree(start, group))
        return start;
    return Search(*this, group).run(widened(start));
}

std::optional<Evictor::Found> Evictor::nearestInSight(const Vec3& point, int group,
                                                      const Barriers& barriers, double limit)
{
    Search search(*this, group, &barriers, limit);
    const std::optional<Vec3f> position = search.run(point);
    return position ? std::optional(Found{*position, search.distance()}) : std::nullopt;
}

std::vector<const Convex*> Evictor::bareBodies(const Box& box)
{
    const ShapeSet& walls = solids_.walls();
    if (!bare_ && coveredMet_ > std::int64_t{8} * walls.pieceCount()) {
        std::vector<BoxTree::Entry> entries;
        for (const BoxIndex* index = &walls.index(); index != nullptr; index = index->base())
            std::ranges::copy_if(index->tree().entries(), std::back_inserter(entries),
                                 [&](const BoxTree::Entry& entry) { return isBare(entry.item); });
        bare_.emplace(std::move(entries));
    }

    std::vector<const Convex*> bodies;
    const auto note = [&](int piece) {
        if (isBare(piece))
            bodies.push_back(&walls.piece(piece).body);
        else
            ++coveredMet_;
        return false;
    };
    if (bare_)
        bare_->any([&](const Box& other) { return other.overlaps(box); }, note);
    else
        walls.index().any(box, note);
    return distinct(std::move(bodies));
}

bool Evictor::isBare(int piece)
{
    exposures_.resize(solids_.walls().pieceCount());
    if (exposures_[piece] == Exposure::Unknown)
        exposures_[piece] = isPieceCovered(solids_, piece) ? Exposure::Covered : Exposure::Bare;
    return exposures_[piece] == Exposure::Bare;
}

} // namespace volery
