#pragma once

#include "volery/scenario/items.h"

#include <array>
#include <string_view>

namespace volery {

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with grey in place of black
/// so that all show on a dark ground too.
inline constexpr std::array<std::string_view, 8> groupPalette{
    "#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00", "#0072b2", "#999999"};

/// "#rrggbb": the group's own colour, or else the palette's for its id.
inline std::string colourOf(const Group& group)
{
    return group.colour.empty() ? std::string(groupPalette[group.id % groupPalette.size()])
                                : group.colour;
}

} // namespace volery
