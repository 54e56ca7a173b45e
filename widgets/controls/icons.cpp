#include "widgets/controls/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

namespace volery {

namespace {

QPixmap drawing(const QString& name, const QSize& size)
{
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(":/icons/" + name + ".svg").render(&painter);
    return pixmap;
}

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QString name)
        : name_(std::move(name))
    {
    }

    QIconEngine* clone() const override { return new TintedIcon(name_); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override
    {
        const QSize size = area.size() * painter->device()->devicePixelRatio();
        painter->drawPixmap(area, pixmap(size, mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        if (size.isEmpty())
            return {};
        const QColor tint = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
            state == QIcon::On ? QPalette::Highlight : QPalette::WindowText);
        QPixmap result = drawing(name_, size);
        QPainter painter(&result);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(result.rect(), tint);
        return result;
    }

private:
    QString name_;
};

} // namespace

QIcon icon(const QString& name)
{
    return QIcon(new TintedIcon(name));
}

QIcon swatch(const QColor& colour)
{
    QPixmap pixmap(48, 48);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(pixmap.rect().adjusted(9, 9, -9, -9));
    painter.end();
    QIcon result(pixmap);
    result.addPixmap(pixmap, QIcon::Selected); // Qt would tint it.
    return result;
}

QIcon programIcon()
{
    QIcon result;
    for (const int side : {32, 64, 128})
        result.addPixmap(drawing("volery", {side, side}));
    return result;
}

} // namespace volery
