#include "widgets/film/legend_overlay.h"

#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"
#include "widgets/scene/frame_builder.h"
#include "widgets/scene/inspection.h"

#include <QObject>
#include <QPainter>

#include <algorithm>

namespace volery {

namespace {

using Kind = LegendEntry::Kind;

constexpr int mostKeys = 10;     ///< To colours, of which each group may have one.
constexpr int widestLabel = 160; ///< Of those, since users name the groups.
constexpr int arrowLength = 24;
constexpr int dotPitch = 11;
constexpr int legendGap = 8;
constexpr int scaleLength = 90;
constexpr int wheel = 26;

bool isColourKey(const LegendEntry& entry)
{
    return entry.kind < Kind::Marks;
}

template <typename Gradient>
Gradient withStops(Gradient gradient, const std::vector<Colour>& colours)
{
    for (std::size_t index = 0; index < colours.size(); ++index)
        gradient.setColorAt(double(index) / double(colours.size() - 1), toQColor(colours[index]));
    return gradient;
}

void paintDots(QPainter& painter, const std::vector<Colour>& colours, const QRectF& area)
{
    constexpr double radius = 4.5;
    QPointF centre(area.left() + radius, area.center().y());
    painter.setPen(Qt::NoPen);
    for (const Colour colour : colours) {
        painter.setBrush(toQColor(colour));
        painter.drawEllipse(centre, radius, radius);
        centre.rx() += dotPitch;
    }
}

void paintWheel(QPainter& painter, const std::vector<Colour>& colours, const QRectF& area)
{
    constexpr double thickness = 6;
    painter.setPen(QPen(withStops(QConicalGradient(area.center(), 0), colours), thickness));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(area.center(), (wheel - thickness) / 2, (wheel - thickness) / 2);
}

void paintRing(QPainter& painter, Colour colour, const QRectF& area)
{
    constexpr double radius = 5;
    painter.setPen(QPen(toQColor(colour), 1.2));
    painter.setBrush(toQColor(colour.withOpacity(0.2)));
    painter.drawEllipse(QPointF(area.right() - radius - 0.5, area.center().y()), radius, radius);
}

void paintArrow(QPainter& painter, Colour colour, Qt::PenStyle style, const QRectF& area)
{
    const QPointF tip(area.right(), area.center().y());
    const QPointF neck = tip - QPointF(8, 0);
    painter.setPen(QPen(toQColor(colour), style == Qt::SolidLine ? 2 : 1.4, style, Qt::FlatCap));
    painter.drawLine(tip - QPointF(area.width(), 0), neck);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toQColor(colour));
    painter.drawPolygon(QPolygonF({tip, neck + QPointF(0, 3.6), neck - QPointF(0, 3.6)}));
}

} // namespace

bool LegendOverlay::describe(const std::vector<LegendEntry>& entries, const QFontMetrics& metrics)
{
    std::vector<Line> lines;
    const auto allKeys = std::ranges::count_if(entries, isColourKey);
    int keys = 0;
    for (const LegendEntry& entry : entries) {
        if (!isColourKey(entry) || ++keys <= mostKeys)
            lines.push_back(lineFor(entry, metrics));
        else if (keys == mostKeys + 1)
            lines.push_back({.label = QObject::tr("and %1 more").arg(allKeys - mostKeys)});
    }
    if (lines == lines_)
        return false;
    lines_ = std::move(lines);

    QSize all(0, 0);
    for (const Line& line : lines_) {
        const int width
            = metrics.horizontalAdvance(line.label) + legendGap + widthOfKey(line, metrics);
        all = {std::max(all.width(), width), all.height() + heightOf(line, metrics)};
    }
    fitRound(all);
    return true;
}

QString LegendOverlay::inWords() const
{
    QStringList words;
    for (const Line& line : lines_)
        words << QStringList{line.label, line.low, line.high}.join(' ').simplified();
    return words.join(", ");
}

QPoint LegendOverlay::placeIn(const Camera& camera, const FrameData& shown) const
{
    constexpr int clearance = 50;
    const QSize room = QSizeF(camera.size.x(), camera.size.y()).toSize() - size();
    const QRect usual({room.width() - margin, room.height() - margin}, size());
    const Inspection* inspection = shown.inspection.get();
    const auto agent = inspection && inspection->agent ? camera.project(inspection->agent->position)
                                                       : std::nullopt;
    const QRectF near = QRectF(usual).adjusted(-clearance, -clearance, margin, margin);
    return agent && near.contains(agent->pixel.x(), agent->pixel.y()) ? QPoint(margin, margin)
                                                                      : usual.topLeft();
}

LegendOverlay::Line LegendOverlay::lineFor(const LegendEntry& entry, const QFontMetrics& metrics)
{
    Line line{.kind = entry.kind,
              .label = QString::fromStdString(entry.label).simplified(),
              .colours = entry.colours};
    const QString unit = QString::fromStdString(entry.unit);
    if (isColourKey(entry))
        line.label = metrics.elidedText(line.label, Qt::ElideRight, widestLabel);
    if (entry.kind == Kind::Scale) {
        line.low = numberText(entry.low, 2) + unit;
        line.high = numberText(entry.high, 2) + unit + (entry.goesHigher ? "+" : "");
    } else if (entry.kind == Kind::Ruler) {
        line.label = QString("%1 %2 %3").arg(line.label, numberText(entry.high, 2), unit);
    } else if (entry.kind == Kind::Gauge) {
        line.high = entry.colours.empty() ? QObject::tr("blocked") : numberText(entry.high, 3);
    }
    return line;
}

int LegendOverlay::heightOf(const Line& line, const QFontMetrics& metrics)
{
    return line.kind == Kind::Wheel ? wheel : metrics.height() + 2;
}

// Numbers count by their digits and not their shapes, so that the overlay keeps still as they
// drift.
int LegendOverlay::widthOfKey(const Line& line, const QFontMetrics& metrics)
{
    switch (line.kind) {
    case Kind::Scale:
        return metrics.horizontalAdvance(line.low + QString(line.high.size(), '0')) + scaleLength
             + 2 * legendGap;
    case Kind::Wheel:
        return wheel;
    case Kind::Arrow:
    case Kind::Dashes:
        return arrowLength;
    case Kind::Ruler:
        return LegendEntry::rulerLength;
    case Kind::Gauge:
        return metrics.horizontalAdvance(QString(8, '0')) + legendGap + dotPitch;
    default:
        return int(line.colours.size()) * dotPitch - 1;
    }
}

void LegendOverlay::paintContents(QPainter& painter, const QRect& area) const
{
    const QFontMetrics metrics = painter.fontMetrics();
    const QPen textPen = painter.pen();
    const QColor quiet = faded(textPen.color(), 0.65);
    int top = area.top();
    for (const Line& line : lines_) {
        const QRect whole(area.left(), top, area.width(), heightOf(line, metrics));
        top += whole.height();
        painter.setPen(line.kind == Kind::Note || line.kind == Kind::Ruler ? QPen(quiet) : textPen);
        painter.drawText(whole, Qt::AlignVCenter, line.label);
        paintKey(painter, line, whole.adjusted(whole.width() - widthOfKey(line, metrics), 0, 0, 0));
    }
}

void LegendOverlay::paintKey(QPainter& painter, const Line& line, const QRect& area)
{
    switch (line.kind) {
    case Kind::Scale:
        paintScale(painter, line, area);
        break;
    case Kind::Wheel:
        paintWheel(painter, line.colours, area);
        break;
    case Kind::Perimeter:
        paintRing(painter, line.colours.front(), area);
        break;
    case Kind::Arrow:
    case Kind::Dashes:
    case Kind::Ruler:
        paintArrow(painter, line.colours.front(),
                   line.kind == Kind::Dashes ? Qt::DashLine : Qt::SolidLine, area);
        break;
    case Kind::Gauge:
        painter.drawText(area.adjusted(0, 0, -dotPitch - legendGap, 0),
                         Qt::AlignRight | Qt::AlignVCenter, line.high);
        paintDots(painter, line.colours, area.adjusted(area.width() - dotPitch + 1, 0, 0, 0));
        break;
    default:
        paintDots(painter, line.colours, area);
    }
}

void LegendOverlay::paintScale(QPainter& painter, const Line& line, const QRect& area)
{
    painter.drawText(area, Qt::AlignVCenter, line.low);
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, line.high);
    const QRectF bar(area.left() + painter.fontMetrics().horizontalAdvance(line.low) + legendGap,
                     area.center().y() - 3, scaleLength, 8);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withStops(QLinearGradient(bar.topLeft(), bar.topRight()), line.colours));
    painter.drawRoundedRect(bar, 2, 2);
}

} // namespace volery
