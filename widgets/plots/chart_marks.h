#pragma once

#include <QColor>
#include <QFont>

#include <vector>

class QCustomPlot;

namespace volery {

/// Upright lines on a plot, each with a caption as far as there is room before the next.
class ChartMarks {
public:
    struct Mark {
        double x = 0;
        QString caption;
        bool operator==(const Mark&) const = default;
    };

    explicit ChartMarks(QCustomPlot& plot);

    void setLook(const QColor& ink, const QFont& font);

    /// Marks come from left to right. One takes the place of another at the same x.
    void add(Mark mark);
    void cutAfter(double x);
    const std::vector<Mark>& all() const;

private:
    class Drawing;
    Drawing* drawing_; ///< The plot owns it.
};

} // namespace volery
