#pragma once

#include "volery/behaviour/view.h"

namespace volery {

/// The length of the box round one group, or all agents, that lies along their mean heading, over
/// its greater width. In 3D the box is rolled onto the principal axes of the cross-section.
/// Nothing if the agents have no mean heading, or no width.
std::optional<double> elongationOf(const View& view, std::optional<int> group);

} // namespace volery
