#include "widgets/viewport/overlay.h"

#include "widgets/look/theme.h"

#include <QPainter>

namespace volery {

Overlay::Overlay(QWidget* viewport)
    : QWidget(viewport)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setContentsMargins(9, 5, 9, 5);
    hide();
}

void Overlay::showContents(const QSize& size, const Theme& theme)
{
    theme_ = &theme;
    resize(size.grownBy(contentsMargins()));
    show();
    update();
}

void Overlay::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme_->line);
    painter.setBrush(theme_->window);
    painter.setOpacity(0.88);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    painter.setOpacity(1);
    painter.setPen(theme_->text);
    paintContents(painter, contentsRect());
}

} // namespace volery
