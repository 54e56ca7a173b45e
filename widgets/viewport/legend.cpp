#include "widgets/viewport/legend.h"

#include "widgets/look/text.h"
#include "widgets/look/theme.h"
#include "widgets/scene/colouring.h"

#include <QPainter>

namespace volery {

namespace {

constexpr int mostGroups = 10;
constexpr int widestName = 160;
constexpr int swatch = 16;
constexpr int gap = 8;
constexpr int scaleLength = 90;
constexpr int wheel = 26;

QStringList groupNames(const Scenario& scenario, const QFontMetrics& metrics)
{
    QStringList names;
    for (const Group& group : scenario.groups) {
        if (names.size() == mostGroups) {
            names << QObject::tr("and %1 more").arg(scenario.groups.size() - mostGroups);
            break;
        }
        names << metrics.elidedText(QString::fromStdString(group.name).simplified(), Qt::ElideRight,
                                    widestName);
    }
    return names;
}

void setStops(QGradient& gradient, const std::vector<Colour>& colours)
{
    for (std::size_t index = 0; index < colours.size(); ++index)
        gradient.setColorAt(double(index) / double(colours.size() - 1), toQColor(colours[index]));
}

} // namespace

Legend::Legend(QWidget* viewport)
    : Overlay(viewport)
{
}

void Legend::describe(const State& state, ColourBy by, const Theme& theme)
{
    const Colouring colouring(state, by, theme.scene);
    Contents contents{.by = by, .colours = colouring.colours()};
    if (by == ColourBy::Group) {
        contents.labels = groupNames(*state.scenario, fontMetrics());
    } else if (by == ColourBy::Heading) {
        contents.labels << tr("Heading");
    } else {
        contents.labels << (by == ColourBy::Speed ? tr("Speed") : tr("Age"))
                        << numberText(colouring.range().min, 3)
                        << numberText(colouring.range().max, 3);
    }
    if (contents == contents_ && (isShownIn(theme) || isHidden()))
        return;
    contents_ = std::move(contents);
    if (contents_.colours.size() > 1)
        showContents(sizeOfContents(), theme);
    else
        hide();
}

QSize Legend::sizeOfContents() const
{
    const QFontMetrics metrics = fontMetrics();
    int widest = 0;
    int total = 0;
    for (const QString& label : contents_.labels) {
        widest = std::max(widest, metrics.horizontalAdvance(label));
        total += metrics.horizontalAdvance(label) + gap;
    }
    if (contents_.by == ColourBy::Group)
        return {swatch + widest + 1, int(contents_.labels.size()) * (metrics.height() + 2)};
    if (contents_.by == ColourBy::Heading)
        return {total + wheel, wheel};
    return {total + gap + scaleLength, metrics.height()};
}

void Legend::paintContents(QPainter& painter, const QRect& area) const
{
    if (contents_.by == ColourBy::Group) {
        paintGroups(painter, area);
        return;
    }
    painter.drawText(area, Qt::AlignVCenter, contents_.labels.front());
    if (contents_.by == ColourBy::Heading)
        paintWheel(painter, area);
    else
        paintScale(painter, area);
}

void Legend::paintGroups(QPainter& painter, const QRect& area) const
{
    const int pitch = area.height() / int(contents_.labels.size());
    const QPen textPen = painter.pen();
    for (int index = 0; index < contents_.labels.size(); ++index) {
        const QRectF line(area.left(), area.top() + index * pitch, area.width(), pitch);
        painter.setPen(textPen);
        painter.drawText(line.adjusted(swatch, 0, 0, 0), Qt::AlignVCenter, contents_.labels[index]);
        if (index == mostGroups)
            break;
        painter.setPen(Qt::NoPen);
        painter.setBrush(toQColor(contents_.colours[index]));
        painter.drawEllipse(QPointF(line.left() + 4.5, line.center().y()), 4.5, 4.5);
    }
}

void Legend::paintScale(QPainter& painter, const QRect& area) const
{
    const QString& high = contents_.labels[2];
    const int end = area.right() - fontMetrics().horizontalAdvance(high) - gap;
    const QRectF bar(end - scaleLength, area.center().y() - 3, scaleLength, 8);
    const int flags = Qt::AlignRight | Qt::AlignVCenter;
    painter.drawText(area, flags, high);
    painter.drawText(QRectF(area.topLeft(), QSizeF(bar.left() - gap - area.left(), area.height())),
                     flags, contents_.labels[1]);

    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    setStops(gradient, contents_.colours);
    painter.setPen(Qt::NoPen);
    painter.setBrush(gradient);
    painter.drawRoundedRect(bar, 2, 2);
}

void Legend::paintWheel(QPainter& painter, const QRect& area) const
{
    constexpr double thickness = 6;
    const QPointF centre(area.right() + 1 - wheel / 2.0, area.top() + wheel / 2.0);
    QConicalGradient gradient(centre, 0);
    setStops(gradient, contents_.colours);
    painter.setPen(QPen(gradient, thickness));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, (wheel - thickness) / 2, (wheel - thickness) / 2);
}

} // namespace volery
