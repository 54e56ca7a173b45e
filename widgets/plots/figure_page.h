#pragma once

#include "widgets/film/plot_look.h"

#include <QRectF>
#include <QStringList>

#include <functional>

class QPaintDevice;
class QPainter;

namespace volery {

/// A white page with a figure, and under it where that came from. Lengths are in 96ths of an inch,
/// and the lettering is 10-point.
struct FigurePage {
    /// A text that travels in the file: attached to a PDF as NAME.toml, and a field of a PNG.
    struct Enclosure {
        QString name;
        std::string text;
    };

    QByteArray pdf() const;
    QByteArray png() const;

    QSizeF figureSize;
    std::function<void(QPainter&, const QRectF&, const PlotLook&)> paintFigure;
    QStringList footer; ///< Its first line is the file's title too.
    std::vector<Enclosure> enclosures;
    std::uint64_t seed = 0;
    QFont font;
};

} // namespace volery
