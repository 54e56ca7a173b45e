#pragma once

#include "volery/plots/diagram.h"

namespace volery {

/// The least of 1, 2 or 5 times a power of ten that is not below `least`, which is positive.
double roundStepAbove(double least);

/// Shows exactly `range`, unless that is too short for ticks that differ. The painter chooses them.
void spanAxis(Diagram::Axis& axis, Range range);

/// Shows `values` between round ends, in exactly `divisions` parts, so that two axes share a grid.
/// The ends change seldom as the values grow.
void fitAxis(Diagram::Axis& axis, Range values, int divisions);

/// `range` with `share` of its length added at each end.
Range padded(Range range, double share, bool isLogarithmic = false);

/// `value` moved by `share` of the length of the axis.
double movedAlong(const Diagram::Axis& axis, double value, double share);

/// Widens `range` to take in `value`, unless that is a gap.
void widen(std::optional<Range>& range, double value);

/// The nearest number of so many significant digits.
double roundedToDigits(double number, int digits);

/// With the fewest digits, and without rounding error: 0.3, and not 0.30000000000000004.
std::string tickText(double value);

} // namespace volery
