#pragma once

#include "widgets/scene/inspection.h"

namespace volery {

/// Adds its lines to the inspection's legend.
void describePerception(Inspection& inspection, bool ofCrowd, const SceneStyle& style);

/// The rules and limits of `example` that have `acted`, the result, and the scale.
std::vector<LegendEntry> arrowLegend(const SteeringBreakdown& example,
                                     const std::set<std::string>& acted, double ruler,
                                     const SceneStyle& style);

/// By the side that it is on: "Left sensor".
std::string sensorName(const SteeringBreakdown& breakdown, const Explanation::Sensor& sensor);

/// Green for the strongest of an agent's readings, and else grey.
Colour sensorColour(const SteeringBreakdown& breakdown, const Explanation::Sensor& sensor,
                    const SceneStyle& style);

} // namespace volery
