#include "widgets/gallery/card_delegate.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QPixmapCache>
#include <QTextLayout>

namespace volery {

namespace {

constexpr int narrowestCard = 195;
constexpr int padding = 8;
constexpr int descriptionLines = 4;
constexpr double corner = 6;

/// Qt wraps a row some way short of the view's edge.
constexpr int slack = 12;

int pictureHeight(int cardWidth)
{
    return (cardWidth - 2 * padding) * 2 / 3;
}

QFont strong(QFont font)
{
    font.setWeight(QFont::DemiBold);
    return font;
}

QFont small(QFont font)
{
    font.setPointSizeF(font.pointSizeF() * 0.92);
    return font;
}

/// Scaled once, smoothly, to the very pixels that it covers.
QPixmap thumbnail(const QString& file, const QSize& size, double pixelRatio)
{
    const QSize pixels = size * pixelRatio;
    const QString key = QString("%1 %2").arg(file).arg(pixels.width());
    QPixmap result;
    if (QPixmapCache::find(key, &result))
        return result;

    QImage picture(file);
    if (!picture.isNull())
        picture = picture.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    result = QPixmap(pixels);
    result.fill(Qt::transparent);
    QPainter painter(&result);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(picture.isNull() ? QBrush(QColor(128, 128, 128, 40)) : QBrush(picture));
    painter.drawRoundedRect(result.rect(), corner * pixelRatio, corner * pixelRatio);
    painter.end();
    QPixmapCache::insert(key, result);
    return result;
}

/// What does not fit in the last line is cut off.
void drawLines(QPainter& painter, QRect area, const QString& text, int lines)
{
    QTextLayout layout(text, painter.font());
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid() && lines-- > 0;
         line = layout.createLine()) {
        line.setLineWidth(area.width());
        const QString part = lines > 0
                               ? text.mid(line.textStart(), line.textLength())
                               : painter.fontMetrics().elidedText(text.mid(line.textStart()),
                                                                  Qt::ElideRight, area.width());
        painter.drawText(area, Qt::TextSingleLine, part);
        area.setTop(area.top() + painter.fontMetrics().height());
    }
    layout.endLayout();
}

} // namespace

CardDelegate::CardDelegate(QAbstractItemView& view)
    : QAbstractItemDelegate(&view)
    , view_(view)
{
}

QSize CardDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const int room = view_.viewport()->width() - slack;
    const int line = option.fontMetrics.height();
    if (!index.data(descriptionRole).isValid())
        return {room, line + 2 * padding};

    const int width = room / std::max(room / narrowestCard, 1);
    const int smallLine = QFontMetrics(small(option.font)).height();
    const int height = 2 * padding + line + 2;
    if (!index.data(thumbnailRole).isValid())
        return {width, height + smallLine};
    return {width, height + pictureHeight(width) + padding + descriptionLines * smallLine};
}

void CardDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const
{
    const QColor quiet = option.palette.color(QPalette::Active, QPalette::PlaceholderText);
    const QString title = index.data().toString();
    QRect area = option.rect.adjusted(padding, padding, -padding, -padding);
    painter->save();
    painter->setFont(strong(option.font));
    if (!index.data(descriptionRole).isValid()) {
        painter->setPen(quiet);
        painter->drawText(area.translated(0, padding / 2), Qt::AlignVCenter, title);
        painter->restore();
        return;
    }

    const bool isChosen = option.state.testFlag(QStyle::State_Selected);
    if (isChosen || option.state.testFlag(QStyle::State_MouseOver)) {
        const QColor accent = option.palette.color(QPalette::Active, QPalette::Highlight);
        QColor wash = accent;
        wash.setAlphaF(0.12F);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(isChosen ? QPen(accent) : Qt::NoPen);
        painter->setBrush(wash);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5), corner + 3,
                                 corner + 3);
    }
    const QString file = index.data(thumbnailRole).toString();
    if (!file.isEmpty()) {
        const QRect picture(area.topLeft(),
                            QSize(area.width(), pictureHeight(option.rect.width())));
        painter->drawPixmap(picture, thumbnail(file, picture.size(), view_.devicePixelRatio()));
        area.setTop(picture.bottom() + padding);
    }
    painter->setPen(option.palette.color(QPalette::Active, QPalette::Text));
    drawLines(*painter, area, title, 1);
    area.setTop(area.top() + option.fontMetrics.height() + 2);

    painter->setFont(small(option.font));
    painter->setPen(quiet);
    const QString description = index.data(descriptionRole).toString();
    if (file.isEmpty()) // It is a folder, whose end says most.
        drawLines(*painter, area,
                  painter->fontMetrics().elidedText(description, Qt::ElideLeft, area.width()), 1);
    else
        drawLines(*painter, area, description, descriptionLines);
    painter->restore();
}

} // namespace volery
