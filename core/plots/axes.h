#pragma once

#include "volery/plots/diagram.h"

namespace volery {

/// The least of 1, 2 or 5 times a power of ten that is not below `least`, which is positive.
double roundStepAbove(double least);

/// Shows exactly `range`, with at most about `ticks` ticks at round numbers.
void spanAxis(Diagram::Axis& axis, Range range, int ticks);

/// Shows `values` between round ends, in exactly `divisions` parts, so that two axes share a grid.
/// The ends change seldom as the values grow.
void fitAxis(Diagram::Axis& axis, Range values, int divisions);

/// `range` with `share` of its length added at each end.
Range padded(Range range, double share);

/// Widens `range` to take in `value`, unless that is a gap.
void widen(std::optional<Range>& range, double value);

/// The fewest digits, with none of rounding's own.
std::string tickText(double value);

} // namespace volery
