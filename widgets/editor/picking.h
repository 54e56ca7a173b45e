#pragma once

#include "widgets/editor/pieces.h"

namespace volery {

// `pixel` is the length that one pixel covers.

struct Pick {
    ItemReference item;
    bool isWithinArea = false; ///< Inside a zone or a region, away from its edge.
};

/// The item that a click at `point` means. Markers go before walls and edges before insides, so
/// that nothing is out of reach under something larger. Only a group in `selected` has its region
/// on show.
std::optional<Pick> itemAt(const Scenario& scenario, const std::set<ItemReference>& selected,
                           const Vec2& point, double pixel);

/// The walls that `band` touches, and the markers and zones whose sign or edge it does.
std::set<ItemReference> itemsIn(const Scenario& scenario, const Box& band, double pixel);

} // namespace volery
