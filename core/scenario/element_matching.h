#pragma once

#include "volery/scenario/toml_tree.h"

#include <optional>

namespace volery {

/// For each element of a list as it was, where it is in the list as it is now, which may have been
/// edited and reordered. Nothing for one that has gone.
std::vector<std::optional<std::size_t>> matchElements(const std::vector<TomlTree>& before,
                                                      const std::vector<TomlTree>& now);

} // namespace volery
