#pragma once

#include "plain_geometry.h"

namespace volery {

/// The behaviours have a class of this name, so tests that see them include the header above.
} // namespace volery
