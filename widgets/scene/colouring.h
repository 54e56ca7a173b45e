#pragma once

#include "volery/engine/state.h"
#include "widgets/scene/cluster_shades.h"
#include "widgets/scene/legend_entry.h"

namespace volery {

/// The group's own colour, else the palette's, shaded to suit the ground.
Colour colourOf(const Group& group, const SceneStyle& style);

/// The colours of one state's agents.
struct Colouring {
    std::vector<Colour> byRow;
    std::vector<LegendEntry> legend; ///< Empty if all are of one group, and coloured by it.
};

/// Colours one state after another, and keeps the colours steady between them.
class AgentColours {
public:
    /// Counting neighbours stops here.
    static constexpr int mostNeighbours = 500;

    Colouring colour(const State& state, ColourBy by, const SceneStyle& style);

private:
    Colouring byCluster(const State& state, const SceneStyle& style);
    std::vector<double> quantities(const State& state, ColourBy by);
    void fitRange(const std::vector<double>& values, ColourBy by);

    Workers workers_{1}; ///< The other cores are the simulation's.
    AgentTree tree_;
    ClusterShades clusterShades_;
    ColourBy rangeIsOf_ = ColourBy::Group;
    Range range_;
};

} // namespace volery
