#include "widgets/film/overlay.h"

#include "widgets/controls/theme.h"

#include <QPainter>

namespace volery {

void Overlay::paintBlank(QPainter& painter, const QSize& size, const Theme& theme)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.line);
    painter.setBrush(theme.window);
    painter.setOpacity(0.88);
    painter.drawRoundedRect(QRectF({}, size).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    painter.setOpacity(1);
    painter.setPen(theme.text);
}

void Overlay::paint(QPainter& painter, const Theme& theme) const
{
    if (contents_.isEmpty())
        return;
    paintBlank(painter, size(), theme);
    paintContents(painter, {{padding.left(), padding.top()}, contents_});
}

} // namespace volery
