#pragma once

#include "widgets/film/plot_sheet.h"

#include <QStringList>

namespace volery {

/// A white page with a figure, and under it where that came from. Lengths are in 96ths of an inch,
/// and the lettering is 10-point.
struct FigurePage {
    /// A text that travels in the file: attached to a PDF as NAME.toml, and a field of a PNG.
    struct Enclosure {
        QString name;
        std::string text;
    };

    /// With a sheet of this size that has no diagrams yet.
    FigurePage(const QSize& figureSize, QFont font);

    /// Any thread may call these. They wait for the GUI thread, as `PlotSheet::paint` does.
    QByteArray pdf() const;
    QByteArray png() const;

    PlotSheet sheet;
    QStringList footer; ///< Its first line is the file's title too.
    std::vector<Enclosure> enclosures;
    std::uint64_t seed = 0;
};

} // namespace volery
