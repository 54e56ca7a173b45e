#pragma once

#include "volery/plots/sample_column.h"
#include "volery/scenario/schema.h"

namespace volery {

/// The rows of `y` that draw it faithfully where the rising `x` is within `shown`, `dots` wide: the
/// lowest and highest of each dot's width, any gap between them, both ends, and a row beyond each.
/// Where there is room, that is every row.
std::vector<std::size_t> rowsToDraw(const SampleColumn& x, const SampleColumn& y, Range shown,
                                    int dots);

} // namespace volery
