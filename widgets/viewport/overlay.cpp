#include "widgets/viewport/overlay.h"

#include "widgets/film/plate.h"

#include <QPainter>

namespace volery {

Overlay::Overlay(QWidget* viewport)
    : QWidget(viewport)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setContentsMargins(Plate::padding);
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
    Plate::paintBlank(painter, size(), *theme_);
    paintContents(painter, contentsRect());
}

} // namespace volery
