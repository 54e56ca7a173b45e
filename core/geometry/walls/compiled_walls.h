#pragma once

#include "volery/geometry/walls/terrain.h"

namespace volery {

class Repulsion;

/// What follows from a layout's walls alone, and outlasts changes to its obstacles and exits.
///
/// Many walls are compiled in up to three layers, each of which adds to the one beneath, so that a
/// new wall rebuilds only the small top one. Where the layers part follows from the number of walls
/// alone, so a layout gives the same bits however it came about.
class CompiledWalls {
public:
    /// Reuses what it can of `previous`, which may be null, and was compiled from `before`.
    CompiledWalls(const Layout& layout, const CompiledWalls* previous, const Layout& before);

    std::shared_ptr<const ShapeSet> shapes() const;
    const WallMask& mask() const { return *mask_; }
    const Repulsion& repulsion() const;

private:
    class Layer;

    std::shared_ptr<const Layer> top_;
    std::shared_ptr<const WallMask> mask_;
};

} // namespace volery
