#pragma once

#include "volery/scenario/file.h"
#include "volery/scenario/toml_tree.h"

namespace volery {

/// The comments of a scenario's or a sweep's file, to be carried over when it is saved again.
class Comments {
public:
    explicit Comments(SourceText original);
    Comments(const Comments&) = delete;
    Comments& operator=(const Comments&) = delete;

    /// The keys of the original; none if it has no comments.
    const TomlTree& keys() const { return keys_; }

    /// `toml` with each comment at the key, table or element that it stood at. Those of anything
    /// that `toml` lacks are gathered at its end, under a line that names it.
    std::string addedTo(std::string toml) const;

private:
    SourceText text_;
    TomlOutline outline_;
    TomlTree keys_;
};

} // namespace volery
