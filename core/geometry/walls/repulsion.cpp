#include "volery/geometry/walls/repulsion.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/walls/components.h"

namespace volery {

/// The closest point of one piece of a wall.
struct Repulsion::Source {
    int component = 0;
    double distance = 0;
    Vec3 away;
};

/// Keeps the closest source of each component, or all that tie for it.
class Repulsion::Sources {
public:
    /// Distances within `tie` of each other are equal but for rounding.
    explicit Sources(double tie)
        : tie_(tie)
    {
    }

    void add(const Source& source)
    {
        if (!list_) {
            // Reached only near a wall, and kept so that steps do not allocate.
            thread_local std::vector<Source> list;
            list.clear();
            list_ = &list;
        }
        // Neighbouring pieces are mostly of one wall, so this spares most of the sorting.
        if (!list_->empty() && list_->back().component == source.component) {
            if (source.distance > list_->back().distance + tie_)
                return;
            if (source.distance < list_->back().distance - tie_)
                list_->pop_back();
        }
        list_->push_back(source);
    }

    Vec3 push(double range)
    {
        Vec3 sum;
        if (!list_)
            return sum;
        std::sort(list_->begin(), list_->end(), [](const Source& a, const Source& b) {
            return std::pair(a.component, a.distance) < std::pair(b.component, b.distance);
        });
        for (auto first = list_->begin(); first != list_->end();) {
            const Source closest = *first;
            const auto last = std::find_if(first, list_->end(), [&](const Source& source) {
                return source.component != closest.component;
            });
            const auto beyondTie = std::find_if(first, last, [&](const Source& source) {
                return source.distance > closest.distance + tie_;
            });
            sum += meanDirection({first, beyondTie}) * (1 - closest.distance / range);
            first = last;
        }
        return sum;
    }

private:
    /// A point that several pieces share counts once.
    static Vec3 meanDirection(std::span<Source> tied)
    {
        if (tied.size() == 1)
            return tied.front().away;
        // Ordered along a slant that no layout shares, like directions end up side by side.
        constexpr Vec3 slant{1, 0.5772156649, 0.3010299957};
        std::sort(tied.begin(), tied.end(), [&](const Source& a, const Source& b) {
            return dot(a.away, slant) < dot(b.away, slant);
        });
        const auto end
            = std::unique(tied.begin(), tied.end(), [](const Source& a, const Source& b) {
                  return magnitude(a.away - b.away) < 1e-4;
              });
        Vec3 sum;
        std::for_each(tied.begin(), end, [&](const Source& source) { sum += source.away; });
        return sum / static_cast<double>(end - tied.begin());
    }

    double tie_;
    std::vector<Source>* list_ = nullptr;
};

Repulsion::Repulsion(const ShapeSet& walls, const World& world, const Repulsion* base)
    : walls_(walls)
    , world_(world)
    , kept_(world.edges == Edges::Wrap
                ? footprint(world).padded(roundingError(magnitude(world.size)))
                : Box::everywhere())
    , components_(
          components(walls, world, base != nullptr ? base->components_ : std::span<const int>{}))
    , tree_(walls, components_, world, base != nullptr ? &base->tree_ : nullptr)
{
}

Vec3 Repulsion::at(const Vec3& point, double range) const
{
    Sources sources(roundingError(magnitude(point) + range));
    if (world_.edges == Edges::Reflect)
        gatherEdges(point, range, sources);
    forEachImage(world_, flat(point), range,
                 [&](const Vec2& image) { gatherWalls(image, range, sources); });
    return sources.push(range);
}

void Repulsion::gatherWalls(const Vec2& point, double range, Sources& sources) const
{
    walls_.index().forEach(Box::around(point, range), [&](int piece) {
        const auto [signedDistance, normal] = proximity(walls_.piece(piece).body, point);
        const double distance = std::max(0.0, signedDistance);
        // Where the closest point has been clipped away, a cut face has the closest that is left.
        if (distance < range && kept_.contains(point - normal * distance))
            sources.add({components_[piece], distance, lifted(normal)});
    });
}

void Repulsion::gatherEdges(const Vec3& point, double range, Sources& sources) const
{
    for (int axis = 0; axis < world_.dimensions(); ++axis) {
        const auto gather = [&](double distance, double sign) {
            if (distance < range) {
                const Vec3 away = Vec3::of([&](int other) { return other == axis ? sign : 0; });
                sources.add({components_.back(), std::max(0.0, distance), away});
            }
        };
        gather(point[axis], 1);
        gather(world_.span()[axis] - point[axis], -1);
    }
}

} // namespace volery
