#pragma once

#include "volery/engine/state.h"

namespace volery {

/// Where agents were at one step.
struct PastPositions {
    std::int64_t step = 0;
    World world;
    Vec3 origin;
    std::vector<AgentId> ids;
    std::vector<Vec3f> positions; ///< Measured from `origin`.
};

/// Oldest first.
using TailHistory = std::vector<std::shared_ptr<const PastPositions>>;

/// Remembers where agents have been, for drawing tails. It follows steps and not frames, so a tail
/// is the same at any speed. Its memory is bounded: it skips steps in a long tail or a large
/// flock, and keeps a steady share of a flock that is larger than `mostAgents`.
class TailRecorder {
public:
    static constexpr int mostAgents = 20'000;

    TailRecorder() = default;

    /// Goes on from what another has recorded of the same run.
    explicit TailRecorder(TailHistory earlier)
        : tailHistory_(std::move(earlier))
    {
    }

    /// Call it at each step of one run. The history then reaches `steps` back, if the run does.
    void record(const State& state, std::int64_t steps);

    const TailHistory& tailHistory() const { return tailHistory_; }

private:
    TailHistory tailHistory_;
};

} // namespace volery
