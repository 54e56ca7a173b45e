#pragma once

#include "volery/plots/diagram.h"
#include "volery/scenario/scenario.h"

namespace volery {

/// Something that an axis can show.
struct Quantity {
    std::string name; ///< Of its column: "time", "step", a metric or a full path.
    std::string label;
    std::string unit;
    std::string help;
};

/// `metric` as a reader sees it: "Nearest neighbour", or "scouts: speed".
Quantity quantityOf(const MetricSchema& metric);

/// A full path as a reader sees it: "Noise", or "door: width".
Quantity quantityAt(const std::string& path, const Scenario& scenario, const Schemas& schemas);

/// A plot with its names looked up and its groups spelled out.
struct PlotDesign {
    struct Measure {
        Quantity quantity;
        std::string caption; ///< Its label without the group, for an axis.
        std::string group;   ///< Empty for the whole flock or a zone.
        Diagram::Ink ink;
        bool isShare = false;
        bool isOnRight = false;
        std::int64_t smoothing = 0;
    };

    /// `source` must have passed `checkPlotNames`.
    PlotDesign(Plot source, const Scenario& scenario, const Schemas& schemas);

    /// Its own, or else what it shows.
    std::string title() const;

    Plot plot; ///< With every name as the program writes it.
    Diagram::Kind kind = Diagram::Kind::OverTime;
    Quantity x;
    std::vector<Measure> measures;
};

/// What a flow is smoothed over unless its plot says otherwise. A step's own flow is a few agents
/// or none.
inline constexpr std::int64_t flowSmoothing = 100;

} // namespace volery
