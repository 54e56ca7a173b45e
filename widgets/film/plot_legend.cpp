#include "widgets/film/plot_legend.h"

#include "widgets/controls/text.h"
#include "widgets/film/plot_canvas.h"

#include <algorithm>
#include <cmath>

namespace volery {

namespace {

constexpr double itemGap = 9;

QString valueText(const Diagram::Entry& entry)
{
    if (std::isnan(entry.value))
        return QChar(0x2013);
    return entry.isShare ? QString::number(entry.value, 'f', 2) : numberText(entry.value, 3);
}

QString oneLine(const std::string& text)
{
    return QString::fromStdString(text).simplified();
}

} // namespace

PlotLegend::PlotLegend(const Diagram& diagram, const PlotLook& look, double width, int mostRows)
    : look_(look)
    , bold_(look.font)
{
    bold_.setWeight(QFont::DemiBold);
    const double height = rowHeight(look);
    const double gap = look.isForPaper ? 1.6 * itemGap : itemGap;
    double left = 0;
    for (Item& item : itemsOf(diagram)) {
        const bool isLastChance = rows_ == mostRows && width - left > widthOf(item) / 2;
        if (const double excess = widthOf(item) - (isLastChance ? width - left : width);
            excess > 0) {
            const QFontMetricsF metrics(item.font);
            item.words = metrics.elidedText(item.words, Qt::ElideMiddle,
                                            metrics.horizontalAdvance(item.words) - excess);
        }
        if (rows_ == 0 || left + widthOf(item) > width + 0.5) {
            if (rows_ == mostRows) {
                items_.push_back({QChar(0x2026), look.quietText, look.font});
                items_.back().place = {left - gap + 2, (rows_ - 1) * height, height, height};
                return;
            }
            ++rows_;
            left = 0;
        }

        item.place = {item.isAbscissa ? width - widthOf(item) : left, (rows_ - 1) * height,
                      widthOf(item), height};
        left = item.place.right() + gap;
        items_.push_back(std::move(item));
    }

    // Readers assume a time axis, so it is named only if there is room to spare.
    Item abscissa{oneLine(diagram.x.label).toLower() + " →", look.quietText, look.smallFont};
    if (diagram.kind == Diagram::Kind::OverTime && !look.isForPaper
        && left + widthOf(abscissa) <= width) {
        abscissa.place
            = {width - widthOf(abscissa), (rows_ - 1) * height, widthOf(abscissa), height};
        items_.push_back(std::move(abscissa));
    }
}

double PlotLegend::rowHeight(const PlotLook& look)
{
    return std::ceil(QFontMetricsF(look.font).height() * (look.isForPaper ? 1.15 : 1));
}

std::vector<PlotLegend::Item> PlotLegend::itemsOf(const Diagram& diagram) const
{
    std::vector<Item> items;
    const auto add = [&](const std::string& words, const QColor& colour, const QFont& font) {
        if (!words.empty())
            items.push_back({oneLine(words), colour, font});
    };
    add(diagram.title, look_.text, bold_);
    if (!look_.isForPaper)
        add(diagram.subject, look_.text, look_.font);

    const auto curves = std::ranges::count_if(
        diagram.legend, [](const Diagram::Entry& entry) { return !entry.sign; });
    const bool hasGhosts = std::ranges::any_of(
        diagram.legend, [](const Diagram::Entry& entry) { return entry.ink.ghost.has_value(); });
    for (const Diagram::Entry& entry : diagram.legend) {
        Item item{oneLine(entry.label), look_.text, look_.font, {}, entry.sign, entry.ink};
        if (look_.isForPaper) {
            // A lone curve is named by its axis.
            if (!entry.sign && curves == 1
                && (!hasGhosts || diagram.kind == Diagram::Kind::AgainstParameter))
                continue;
            if (!entry.sign && curves == 1)
                item.words = "This run";
            item.sign = entry.sign.value_or(Diagram::Form::Line);
        } else if (entry.sign) {
            if (Diagram::isBranch(entry.sign)) // These have a key within the axes.
                continue;
            item.colour = look_.quietText;
            item.font = look_.smallFont;
        } else {
            item.colour = look_.colourOf(entry.ink);
            item.value = valueText(entry);
            if (look_.penOf(entry.ink).style() != Qt::SolidLine)
                item.sign = Diagram::Form::Line;
        }
        items.push_back(std::move(item));
    }
    add(diagram.note, look_.quietText, look_.smallFont);
    if (look_.isForPaper) {
        add(diagram.method, look_.quietText, look_.smallFont);
        return items;
    }
    // Where room runs out, the names of pinned runs matter less than that a curve is smoothed.
    std::ranges::stable_partition(items, [](const Item& item) { return !item.ink.ghost; });
    if (diagram.kind != Diagram::Kind::OverTime && diagram.kind != Diagram::Kind::Histogram) {
        add(diagram.x.label + " →", look_.text, look_.smallFont);
        items.back().isAbscissa = true;
    }
    return items;
}

double PlotLegend::valueWidth(const Item& item) const
{
    // Every digit counts as a nought, so that the words hold still as the values change.
    const QFontMetricsF metrics(bold_);
    const QString noughts(std::max<qsizetype>(item.value.size() - item.value.count('.'), 3), '0');
    return item.value.isEmpty() ? 0 : wordGap + metrics.horizontalAdvance(noughts + '.');
}

double PlotLegend::widthOf(const Item& item) const
{
    return (item.sign ? signWidth + wordGap : 0)
         + QFontMetricsF(item.font).horizontalAdvance(item.words) + valueWidth(item);
}

void PlotLegend::paint(QCPPainter& painter, const QPointF& topLeft) const
{
    const QFontMetricsF metrics(look_.font);
    for (const Item& item : items_) {
        const QRectF place = item.place.translated(topLeft);
        const double baseline
            = place.top() + (place.height() - metrics.height()) / 2 + metrics.ascent();
        if (item.sign) {
            paintSign(painter, {place.topLeft(), QSizeF(signWidth, place.height())}, *item.sign,
                      item.ink, look_);
        }
        painter.setFont(item.font);
        painter.setPen(item.colour);
        painter.drawText(QPointF(place.left() + (item.sign ? signWidth + wordGap : 0), baseline),
                         item.words);
        painter.setFont(bold_);
        painter.setPen(look_.text);
        painter.drawText(QPointF(place.right() - valueWidth(item) + wordGap, baseline), item.value);
    }
}

QString PlotLegend::text() const
{
    QStringList parts;
    for (const Item& item : items_)
        parts << (item.words + ' ' + item.value).trimmed();
    return parts.join(", ");
}

} // namespace volery
