#pragma once

#include "volery/scenario/schema.h"

#include <cstddef>

namespace volery::limits {

inline constexpr std::size_t fileBytes = std::size_t{32} << 20;
inline constexpr int nesting = 64;
inline constexpr double agents = 100e6;
inline constexpr std::size_t wallVertices = 1'000'000;
inline constexpr int fieldCells = 16'384; ///< Along one side.

/// Seeds and steps stay below 2^53, so that any reader of CSV or JSON holds them exactly.
inline constexpr Range wholeNumber{0, 0x1p53 - 1};
inline constexpr Range itemId{0, 1e9};
inline constexpr Range agentCount{0, agents};

// Within these, the products that a step forms stay finite as 32-bit floats.
inline constexpr Range worldSide{1e-6, 1e12};
inline constexpr Range coordinate{-1e12, 1e12};
inline constexpr Range length{0, 1e12};
inline constexpr Range velocity{-1e6, 1e6};
inline constexpr Range strength{0, 1e6};
inline constexpr Range timeStep{1e-9, 1e6};
inline constexpr Range duration{0, 1e12};
inline constexpr Range rate{0, 1e6};
inline constexpr Range angle{-1e6, 1e6};

} // namespace volery::limits
