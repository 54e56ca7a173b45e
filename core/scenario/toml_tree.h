#pragma once

#include "volery/scenario/toml_outline.h"

#include <map>

namespace volery {

/// The nodes of an outline by what they mean, and so the same for headers, dotted keys and inline
/// tables. Items are entries of their list under their ids, and events under their steps, since
/// these stay the same when a scenario is edited.
struct TomlTree {
    TomlNode* node = nullptr;                ///< Null if only the keys within it are written.
    std::map<std::string, TomlTree> entries; ///< By folded key.
    std::vector<TomlTree> elements;
    bool hasComments = false; ///< On it, or anywhere within.

    /// An empty tree if there is none.
    const TomlTree& at(std::string_view key) const;

    /// Equal for equal values, however they are written.
    std::string fingerprint() const;
};

/// It points into `outline`.
TomlTree treeOfOutline(TomlOutline& outline);

} // namespace volery
