#pragma once

#include "volery/geometry/walls/solids.h"

namespace volery {

/// Whether other walls cover the whole surface of a piece (see `skin`), as they do where shapes
/// abut or overlap. It may err towards false.
bool isPieceCovered(const Solids& solids, int piece);

} // namespace volery
