#pragma once

#include "volery/geometry/walls/solids.h"

namespace volery {

/// Whether walls cover all the skin of a piece, as they do where shapes abut or overlap. It may err
/// towards false.
bool isPieceCovered(const Solids& solids, int piece);

} // namespace volery
