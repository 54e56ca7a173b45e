#pragma once

#include <string_view>

namespace volery {

std::string_view programVersion();

/// Hashes hold within one revision. Raise it with any change that alters a single bit of a run.
inline constexpr int engineRevision = 2;

} // namespace volery
