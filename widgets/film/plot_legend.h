#pragma once

#include "widgets/film/plot_look.h"

#include <QRectF>

class QCPPainter;

namespace volery {

/// The words above a diagram, flowed into rows: its title, its curves' names and present values,
/// its keys and notes and, unless the axes have titles, what it is plotted against. The
/// library's legend is a table of names, which would take too much of a small plot.
class PlotLegend {
public:
    static constexpr double signWidth = 20;
    static constexpr double wordGap = 5;

    /// What does not fit in `mostRows` is left out, and an ellipsis says so.
    PlotLegend(const Diagram& diagram, const PlotLook& look, double width, int mostRows);

    int rows() const { return rows_; }
    static double rowHeight(const PlotLook& look);

    void paint(QCPPainter& painter, const QPointF& topLeft) const;

    /// Every word that it shows, for those who cannot see them.
    QString text() const;

private:
    struct Item {
        QString words;
        QColor colour;
        QFont font;
        QString value;
        std::optional<Diagram::Form> sign;
        Diagram::Ink ink;
        bool isAbscissa = false; ///< It ends its row.
        QRectF place;
    };

    std::vector<Item> itemsOf(const Diagram& diagram) const;
    double widthOf(const Item& item) const;
    double valueWidth(const Item& item) const;

    const PlotLook& look_;
    QFont bold_;
    std::vector<Item> items_;
    int rows_ = 0;
};

} // namespace volery
