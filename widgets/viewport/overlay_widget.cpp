#include "widgets/viewport/overlay_widget.h"

#include "widgets/film/overlay.h"

#include <QPainter>

namespace volery {

OverlayWidget::OverlayWidget(QWidget* viewport, const char* name, PaintContents paintContents)
    : QWidget(viewport)
    , paintContents_(std::move(paintContents))
{
    setObjectName(name);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setContentsMargins(Overlay::padding);
    hide();
}

void OverlayWidget::showContents(const QSize& size, const Theme& theme)
{
    theme_ = &theme;
    resize(size.grownBy(contentsMargins()));
    show();
    update();
}

void OverlayWidget::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    Overlay::paintBlank(painter, size(), *theme_);
    paintContents_(painter, contentsRect());
}

} // namespace volery
