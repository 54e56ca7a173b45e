#pragma once

#include "volery/io/drawings/arrangement.h"

#include <QImage>
#include <QTransform>

namespace volery {

struct Theme;

/// A picture of an import. The view stays on the whole drawing, whatever is chosen.
struct PreviewPicture {
    QImage image;
    QImage owners;       ///< At each point of the picture, one more than the number of its part.
    QTransform toPixels; ///< From the drawing's units.
};

struct PreviewPaper {
    QSize size;
    double pixelRatio = 1;
    const Theme* theme = nullptr;
};

/// The walls and world of `arrangement`, if it is not null, over faint copies of the parts that are
/// not chosen. Like `highlight`, it may be called on any thread.
PreviewPicture previewPicture(const Drawing& drawing, const PartChoice& chosen,
                              const WallArrangement* arrangement, const PreviewPaper& paper);

/// A transparent picture with `parts` in the accent colour.
QImage highlight(const Drawing& drawing, const std::vector<std::size_t>& parts,
                 const QTransform& toPixels, const PreviewPaper& paper);

} // namespace volery
