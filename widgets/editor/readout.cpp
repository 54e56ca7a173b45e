#include "widgets/editor/readout.h"

#include <QPainter>

namespace volery {

Readout::Readout(QWidget* viewport)
    : OverlayWidget(viewport)
{
    setObjectName("dimensions");
    setContentsMargins(7, 3, 7, 3);
}

void Readout::tell(const QString& text, const Vec2& pixel, const Theme& theme)
{
    setAccessibleName(text);
    if (text.isEmpty()) {
        hide();
        return;
    }
    showContents(fontMetrics().size(Qt::TextSingleLine, text), theme);
    constexpr int gap = 16;
    const auto place = [](double at, int extent, int room) {
        const int wanted = int(at) + gap + extent <= room ? int(at) + gap : int(at) - gap - extent;
        return std::max(0, std::min(wanted, room - extent));
    };
    move(place(pixel.x(), width(), parentWidget()->width()),
         place(pixel.y(), height(), parentWidget()->height()));
}

void Readout::paintContents(QPainter& painter, const QRect& area) const
{
    painter.drawText(area, Qt::AlignCenter, accessibleName());
}

} // namespace volery
