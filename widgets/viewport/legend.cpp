#include "widgets/viewport/legend.h"

#include "widgets/look/text.h"
#include "widgets/look/theme.h"

#include <QPainter>

namespace volery {

namespace {

constexpr std::size_t mostLines = 10;
constexpr int widestLabel = 160;
constexpr int dotPitch = 11;
constexpr int gap = 8;
constexpr int scaleLength = 90;
constexpr int wheel = 26;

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

} // namespace

Legend::Legend(QWidget* viewport)
    : Overlay(viewport)
{
    setObjectName("legend");
}

void Legend::describe(const std::vector<LegendEntry>& entries, const Theme& theme)
{
    std::vector<Line> lines;
    for (const LegendEntry& entry : entries) {
        if (lines.size() == mostLines) {
            lines.push_back({.label = tr("and %1 more").arg(entries.size() - mostLines)});
            break;
        }
        lines.push_back(lineFor(entry));
    }
    if (lines == lines_ && (isShownIn(theme) || isHidden()))
        return;
    lines_ = std::move(lines);

    QSize size(0, 0);
    QStringList words;
    for (const Line& line : lines_) {
        const int width = fontMetrics().horizontalAdvance(line.label) + gap + widthOfKey(line);
        size = {std::max(size.width(), width), size.height() + heightOf(line)};
        words << QStringList{line.label, line.low, line.high}.join(' ').trimmed();
    }
    setAccessibleName(words.join(", "));
    if (lines_.empty())
        hide();
    else
        showContents(size, theme);
}

Legend::Line Legend::lineFor(const LegendEntry& entry) const
{
    Line line{.kind = entry.kind,
              .label = fontMetrics().elidedText(QString::fromStdString(entry.label).simplified(),
                                                Qt::ElideRight, widestLabel),
              .colours = entry.colours};
    if (entry.kind == LegendEntry::Kind::Scale) {
        line.low = numberText(entry.low, 2);
        line.high = numberText(entry.high, 2) + (entry.goesHigher ? "+" : "");
    }
    return line;
}

int Legend::heightOf(const Line& line) const
{
    return line.kind == LegendEntry::Kind::Wheel ? wheel : fontMetrics().height() + 2;
}

int Legend::widthOfKey(const Line& line) const
{
    if (line.kind == LegendEntry::Kind::Dots)
        return int(line.colours.size()) * dotPitch - 1;
    if (line.kind == LegendEntry::Kind::Wheel)
        return wheel;
    // By its digits' number and not their shapes, so that the plate keeps still as a scale drifts.
    return fontMetrics().horizontalAdvance(line.low + QString(line.high.size(), '0')) + scaleLength
         + 2 * gap;
}

void Legend::paintContents(QPainter& painter, const QRect& area) const
{
    const QPen textPen = painter.pen();
    int top = area.top();
    for (const Line& line : lines_) {
        const QRect whole(area.left(), top, area.width(), heightOf(line));
        const QRect key = whole.adjusted(whole.width() - widthOfKey(line), 0, 0, 0);
        top += whole.height();
        painter.setPen(textPen);
        painter.drawText(whole, Qt::AlignVCenter, line.label);
        if (line.kind == LegendEntry::Kind::Dots)
            paintDots(painter, line.colours, key);
        else if (line.kind == LegendEntry::Kind::Wheel)
            paintWheel(painter, line.colours, key);
        else
            paintScale(painter, line, key);
    }
}

void Legend::paintScale(QPainter& painter, const Line& line, const QRect& area) const
{
    painter.drawText(area, Qt::AlignVCenter, line.low);
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, line.high);
    const QRectF bar(area.left() + fontMetrics().horizontalAdvance(line.low) + gap,
                     area.center().y() - 3, scaleLength, 8);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withStops(QLinearGradient(bar.topLeft(), bar.topRight()), line.colours));
    painter.drawRoundedRect(bar, 2, 2);
}

} // namespace volery
