#pragma once

#include "volery/geometry/walls/barriers.h"

namespace volery {

/// Finds free points for many agents. What it learns of the walls on the way saves time, and
/// changes no result.
class Evictor {
public:
    /// `solids` must outlive it.
    explicit Evictor(const Solids& solids)
        : solids_(solids)
    {
    }

    /// See `Terrain::nearestFree`.
    std::optional<Vec3f> nearestFree(const Vec3f& position, int group);

    struct Found {
        Vec3f position;
        double distance = 0;
    };

    /// The nearest free point within `limit` that has none of `barriers` on the straight way to it.
    /// It is nearer than those around it, so the edge of a barrier's shadow does not count.
    std::optional<Found> nearestInSight(const Vec3& point, int group, const Barriers& barriers,
                                        double limit);

private:
    class Search;
    enum class Exposure : char { Unknown, Bare, Covered };

    /// The bodies of the pieces that may overlap `box` and are not covered, in order.
    std::vector<const Convex*> bareBodies(const Box& box);
    bool isBare(int piece);

    const Solids& solids_;
    std::vector<Exposure> exposures_; ///< By piece.
    std::int64_t coveredMet_ = 0;
    std::optional<BoxTree> bare_; ///< Built once skipping covered pieces has cost as much.
};

} // namespace volery
