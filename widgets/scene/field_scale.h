#pragma once

#include "volery/behaviour/field.h"

namespace volery {

/// Chooses the top of the fields' colour scale, state after state. It follows the bright trails,
/// and ignores both a few much brighter cells and the faint haze between the trails.
class FieldScale {
public:
    /// 1 until there is anything to see.
    double fit(const std::vector<const Field*>& fields);

private:
    double level_ = 0;
};

} // namespace volery
