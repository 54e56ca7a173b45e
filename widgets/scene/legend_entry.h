#pragma once

#include "widgets/scene/scene_style.h"

#include <string>

namespace volery {

/// One line of a legend: what some colours of a picture mean.
struct LegendEntry {
    enum class Kind {
        Dots,  ///< Each colour marks something of this sort.
        Scale, ///< The colours run in even steps from `low` to `high`.
        Wheel, ///< They run once round, anticlockwise from +x.
    };

    Kind kind = Kind::Dots;
    std::string label;
    std::vector<Colour> colours;
    double low = 0;
    double high = 0;
    bool goesHigher = false; ///< Values above `high` have its colour too.

    bool operator==(const LegendEntry&) const = default;
};

} // namespace volery
