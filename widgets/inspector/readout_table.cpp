#include "widgets/inspector/readout_table.h"

#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace volery {

namespace {

using Kind = ReadoutLine::Kind;
using Sign = ReadoutLine::Sign;

// In pixels.
constexpr int signWidth = 20;
constexpr int gap = 6;
constexpr int aboveHeading = 9;

void paintSign(QPainter& painter, const ReadoutLine& line, const QRectF& area)
{
    const QPointF centre(area.left() + 7, area.center().y());
    painter.setPen(Qt::NoPen);
    painter.setBrush(line.colour);
    if (line.sign == Sign::Dot) {
        painter.drawEllipse(centre, 4.5, 4.5);
    } else if (line.sign == Sign::Perimeter) {
        painter.setPen(QPen(line.colour, 1.2));
        painter.setBrush(faded(line.colour, 0.2));
        painter.drawEllipse(centre, 5, 5);
    } else if (line.sign != Sign::None) {
        painter.drawPolygon(QPolygonF(
            {centre + QPointF(8, 0), centre + QPointF(1, 3.5), centre + QPointF(1, -3.5)}));
        painter.setPen(line.sign == Sign::Arrow ? QPen(line.colour, 2, Qt::SolidLine, Qt::FlatCap)
                                                : QPen(line.colour, 1.4, Qt::DotLine, Qt::FlatCap));
        painter.drawLine(centre - QPointF(7, 0), centre + QPointF(1, 0));
    }
}

} // namespace

ReadoutTable::ReadoutTable()
{
    setObjectName("readout");
    setAccessibleName(tr("The agent's values"));
}

void ReadoutTable::setLines(std::vector<ReadoutLine> lines)
{
    if (lines == lines_)
        return;
    lines_ = std::move(lines);
    int height = 0;
    for (const ReadoutLine& line : lines_)
        height += heightOf(line);
    setFixedHeight(height);
    setAccessibleDescription(text());
    update();
}

QString ReadoutTable::text() const
{
    QString text;
    for (const ReadoutLine& line : lines_)
        text += (QStringList{line.label} + line.cells).join('\t') + '\n';
    return text;
}

bool ReadoutTable::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    int top = 0;
    for (const ReadoutLine& line : lines_) {
        const QRect area(0, top, width(), heightOf(line));
        if (area.contains(help->pos()))
            QToolTip::showText(help->globalPos(),
                               line.help.isEmpty() ? QString() : plainTip(line.help), this, area);
        top += area.height();
    }
    return true;
}

int ReadoutTable::heightOf(const ReadoutLine& line) const
{
    return fontMetrics().height() + 3
         + (line.kind == Kind::Heading ? aboveHeading
            : line.kind == Kind::Total ? 3
                                       : 0);
}

void ReadoutTable::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    qsizetype columns = 1;
    for (const ReadoutLine& line : lines_)
        columns = std::max(columns, line.cells.size());
    const int forLabels = signWidth + fontMetrics().horizontalAdvance(tr("+ Velocity now"));
    const int column = std::min(int((width() - forLabels) / columns),
                                fontMetrics().horizontalAdvance("-0.000000") + gap);

    int top = 0;
    for (const ReadoutLine& line : lines_) {
        paintLine(painter, line, {0, top, width(), heightOf(line)}, column);
        top += heightOf(line);
    }
}

void ReadoutTable::paintLine(QPainter& painter, const ReadoutLine& line, QRect area,
                             int column) const
{
    const QColor quiet = palette().color(QPalette::PlaceholderText);
    if (line.kind == Kind::Total) {
        painter.setOpacity(0.35);
        painter.fillRect(QRect(area.left(), area.top() + 1, area.width(), 1), quiet);
    }
    area.setTop(area.bottom() - fontMetrics().height() - 2);
    painter.setOpacity(line.kind == Kind::Idle ? 0.45 : 1);
    paintSign(painter, line, area);

    painter.setOpacity(1);
    painter.setFont(font());
    painter.setPen(line.kind == Kind::Plain || line.kind == Kind::Total
                       ? palette().color(QPalette::WindowText)
                       : quiet);
    const int indent = line.kind == Kind::Heading ? 0 : signWidth;
    const int room = area.width() - indent - fontMetrics().horizontalAdvance(line.label) - gap;
    int right = area.right();
    for (auto cell = line.cells.rbegin(); cell != line.cells.rend(); ++cell) {
        // A lone cell may be a name, which can be of any length. A number pushes the others aside.
        const QString text = line.cells.size() == 1
                               ? fontMetrics().elidedText(*cell, Qt::ElideRight, room)
                               : *cell;
        const int width = std::max(fontMetrics().horizontalAdvance(text) + 3, column);
        painter.drawText(QRect(right - width, area.top(), width, area.height()),
                         Qt::AlignRight | Qt::AlignVCenter, text);
        right -= cell + 1 == line.cells.rend() ? fontMetrics().horizontalAdvance(text) + 3 : width;
    }

    QFont strong = font();
    strong.setWeight(line.kind == Kind::Heading || line.kind == Kind::Total ? QFont::DemiBold
                                                                            : QFont::Normal);
    painter.setFont(strong);
    area.setLeft(indent);
    area.setRight(right);
    painter.drawText(area, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(line.label, Qt::ElideRight, area.width()));
}

} // namespace volery
