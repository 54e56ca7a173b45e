#pragma once

#include "volery/geometry/walls/barriers.h"
#include "volery/geometry/walls/eviction.h"
#include "volery/geometry/walls/terrain.h"

#include <map>

namespace volery {

/// Finds where agents go when an edit has put a wall or obstacle down on them, or has left them
/// outside the world. What it learns on the way saves time, and changes no result.
class CoveredAgentMover {
public:
    /// Both must outlive it.
    CoveredAgentMover(const Terrain& before, const Terrain& after);
    ~CoveredAgentMover();

    /// The free point with the shortest way to it that crosses only what covers `position`. If
    /// there is none, the way may cross all that the edit has put down. Failing that, nothing.
    std::optional<Vec3f> nearestReachable(const Vec3f& position, int group);

private:
    class Detours;

    Barriers::Exceptions covering(const Vec3& point, int group) const;
    Barriers::Exceptions withAllPutDown(Barriers::Exceptions exceptions);
    std::optional<Vec3f> shortestWay(const Vec3& start, const Barriers::Exceptions& exceptions);

    const Terrain& before_;
    const Terrain& after_;
    Evictor evictor_;
    std::optional<std::vector<int>> newWalls_;
    std::map<std::pair<Barriers::Exceptions, double>, std::unique_ptr<Detours>> detours_;
};

} // namespace volery
