#include "widgets/plots/chart_marks.h"

#include <qcustomplot.h>

#include <ranges>

namespace volery {

class ChartMarks::Drawing : public QCPLayerable {
public:
    explicit Drawing(QCustomPlot& plot)
        : QCPLayerable(&plot, "grid")
    {
    }

    std::vector<Mark> marks;
    QColor ink;
    QFont font;

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override
    {
        painter->setAntialiasing(false);
    }

    void draw(QCPPainter* painter) override
    {
        constexpr int gap = 4;
        const QRect area = parentPlot()->axisRect()->rect();
        const QFontMetrics metrics(font);
        painter->setPen(QPen(ink, 0, Qt::DashLine));
        painter->setFont(font);
        int next = area.right();
        for (const Mark& mark : std::views::reverse(marks)) {
            const int at = qRound(parentPlot()->xAxis->coordToPixel(mark.x));
            if (at == next)
                continue;
            painter->drawLine(QLineF(at, area.top(), at, area.bottom()));
            if (const int room = next - at - 2 * gap; room > 2 * metrics.height())
                painter->drawText(at + gap, area.bottom() - 2 * gap,
                                  metrics.elidedText(mark.caption, Qt::ElideRight, room));
            next = at;
        }
    }
};

ChartMarks::ChartMarks(QCustomPlot& plot)
    : drawing_(new Drawing(plot))
{
}

void ChartMarks::setLook(const QColor& ink, const QFont& font)
{
    drawing_->ink = ink;
    drawing_->font = font;
}

void ChartMarks::add(Mark mark)
{
    std::vector<Mark>& marks = drawing_->marks;
    if (!marks.empty() && marks.back().x == mark.x)
        marks.pop_back();
    marks.push_back(std::move(mark));
}

void ChartMarks::cutAfter(double x)
{
    std::erase_if(drawing_->marks, [x](const Mark& mark) { return mark.x > x; });
}

const std::vector<ChartMarks::Mark>& ChartMarks::all() const
{
    return drawing_->marks;
}

} // namespace volery
