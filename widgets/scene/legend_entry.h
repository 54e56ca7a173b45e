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

        // The rest belong to overlays, and are never left out for want of room.
        Marks,     ///< As `Dots`.
        Perimeter, ///< A radius, and the lines to those within it.
        Arrow,
        Dashes, ///< A dashed arrow.
        Ruler,  ///< An arrow of `rulerLength` stands for `high`.
        Gauge,  ///< The number `high`, with a dot. Without a colour, there is no reading.
        Note,   ///< The label alone, as a remark on the line above.
    };

    static constexpr int rulerLength = 50; ///< Pixels.

    Kind kind = Kind::Dots;
    std::string label;
    std::vector<Colour> colours;
    double low = 0;
    double high = 0;
    bool goesHigher = false; ///< Values above `high` have its colour too.
    std::string unit;        ///< Follows each number.

    bool operator==(const LegendEntry&) const = default;
};

} // namespace volery
