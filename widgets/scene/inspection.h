#pragma once

#include "volery/engine/explainer.h"
#include "widgets/scene/legend_entry.h"

#include <set>

namespace volery {

struct FrameRequest;

/// Why the inspected agent, and those in view, are about to move as they will.
struct Inspection {
    static constexpr std::size_t mostInCrowd = 500;
    static constexpr std::size_t mostLines = 2000; ///< To the inspected agent's neighbours.

    std::optional<SteeringBreakdown> agent;
    std::optional<int> row; ///< Of the inspected agent in the state, if it is alive.
    std::optional<std::int64_t> lastSeenAt; ///< The step, for one that has died.
    std::string failure; ///< Why the next step cannot be worked out, if it cannot.
    std::vector<bool>
        isInFocus; ///< By row, the agent and its neighbours. Empty if it has no radii.

    /// Those in view, while their perception or vectors are shown: the lowest ids, so that the
    /// choice is steady. A radius lists no neighbours if all of them would be too many to draw.
    std::vector<SteeringBreakdown> crowd;

    double arrowScale = 0; ///< Pixels for each unit of velocity, the same for all arrows.
    std::vector<LegendEntry> legend;
};

/// Inspects one state after another, and keeps the arrows' scale and the legend steady.
class Inspector {
public:
    /// Null if the view asks for nothing.
    std::shared_ptr<const Inspection> inspect(const FrameRequest& request);

private:
    /// What the legend and the scale are kept steady for.
    struct Topic {
        std::optional<std::int64_t> agent;
        bool vectors = false;
        std::string behaviour;
        bool operator==(const Topic&) const = default;
    };

    void explain(Inspection& inspection, const FrameRequest& request,
                 const std::vector<AgentId>& crowd);
    void fitRuler(const Inspection& inspection);
    void describeArrows(Inspection& inspection, const SceneStyle& style);

    Explainer explainer_;
    Topic topic_;
    double ruler_ = 0; ///< The velocity that the legend's arrow stands for; 0 until one is known.
    std::set<std::string> acted_; ///< The rules and limits that have been non-zero so far.
    std::optional<std::pair<std::int64_t, std::int64_t>> lastSeen_; ///< An id and a step.

    std::shared_ptr<const Inspection> last_;
    std::tuple<Snapshot, Topic, bool, std::vector<AgentId>, std::size_t, const SceneStyle*>
        lastAsked_;
};

/// How many neighbours of the inspected agent there are to each that gets a line.
std::size_t neighboursPerLine(const SteeringBreakdown& agent);

} // namespace volery
