#pragma once

#include "volery/geometry/box.h"
#include "widgets/scene/scene_style.h"

#include <memory>

namespace volery {

struct Background;
struct World;

/// The pixels of a scenario's background picture, at its own size and at each half of that.
class Backdrop {
public:
    /// A larger picture is to be scaled down to this, which bounds its memory at 85 MB.
    static constexpr int mostAcross = 4096;

    /// The colours of `image` are multiplied by their alpha. `aspect` is the height over the width
    /// of the picture before any scaling.
    Backdrop(Image image, double aspect);

    /// The smallest that is sharp when drawn this many device pixels wide, or else the largest
    /// that has no side longer than `limit`.
    const std::shared_ptr<const Image>& imageFor(double width, int limit) const;

    /// Where it lies in the world.
    Box areaFor(const Background& background, const World& world) const;

private:
    std::vector<std::shared_ptr<const Image>> images_; ///< The largest first.
    double aspect_;
};

} // namespace volery
