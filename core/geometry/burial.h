#pragma once

#include "volery/geometry/solids.h"

namespace volery {

/// Whether walls cover all the skin of a piece, as they do where shapes abut or overlap. It may err
/// towards false.
bool isBuried(const Solids& solids, int piece);

} // namespace volery
