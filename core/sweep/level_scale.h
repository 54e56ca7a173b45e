#pragma once

#include "volery/plots/diagram.h"
#include "volery/sweep/experiment.h"

namespace volery {

/// Where the levels of one of a sweep's axes lie along an axis of a chart.
class LevelScale {
public:
    /// Numbers lie where they belong, unless `isEven`. Of more than `most` levels, only every
    /// second, third and so on is shown. Without an axis there is one level.
    LevelScale(const Experiment& experiment, std::optional<std::size_t> axis, bool isEven,
               std::int64_t most);

    struct Level {
        std::int64_t offset = 0; ///< What it adds to a combination's number.
        double position = 0;
        std::string name;
    };

    const std::vector<Level>& levels() const { return levels_; } ///< By position.
    bool isThinned() const { return isThinned_; }

    /// Whether there is anything between two levels, for a line to pass through.
    bool isContinuous() const { return isContinuous_; }

    const Diagram::Axis& axis() const { return axis_; }

private:
    std::vector<Level> levels_;
    Diagram::Axis axis_;
    bool isContinuous_ = false;
    bool isThinned_ = false;
};

/// As a reader sees them: "Noise", or "door: width".
std::string axisLabel(const Experiment& experiment, std::size_t axis);
std::string levelName(const Experiment& experiment, std::size_t axis, std::int64_t level);

/// "Noise = 0.3, all: count = 40".
std::string levelsText(const Experiment& experiment, std::int64_t combination);

} // namespace volery
