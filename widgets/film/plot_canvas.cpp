#include "widgets/film/plot_canvas.h"

#include "volery/plots/axes.h"
#include "widgets/controls/theme.h"
#include "widgets/scene/round_numbers.h"

namespace volery {

namespace {

/// Nine samples of viridis, by Stéfan van der Walt and Nathaniel Smith (CC0). It is even to the
/// eye, also in grey and to the colour-blind.
constexpr std::array<QRgb, 9> viridis{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                      0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

/// Puts a function that paints among the library's layers.
class PaintedLayer : public QCPLayerable {
public:
    PaintedLayer(QCustomPlot& plot, const QString& layer, std::function<void(QCPPainter&)> paint)
        : QCPLayerable(&plot, layer)
        , paint_(std::move(paint))
    {
    }

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override { }
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    std::function<void(QCPPainter&)> paint_;
};

/// Takes an axis's own ticks if it has any, and otherwise lets the library choose round numbers.
class DiagramTicker : public QCPAxisTicker {
public:
    DiagramTicker(Diagram::Axis axis, const PlotLook& look, double length, bool isUpright)
        : axis_(std::move(axis))
        , look_(look)
        , length_(length)
        , isUpright_(isUpright)
    {
        const QFontMetricsF metrics(look.smallFont);
        const double largest = std::max(std::abs(axis_.range.min), std::abs(axis_.range.max));
        qsizetype letters = QString::number(std::round(largest), 'g', 12).size() + 1;
        for (const auto& [tick, name] : axis_.tickNames)
            letters = std::max(letters, QString::fromStdString(name).size() + 2);
        const double label
            = isUpright ? 1.5 * metrics.height() : double(letters) * metrics.horizontalAdvance('0');
        // The library may set up to half as many ticks again as it is asked for.
        const double spacing = std::max(1.5 * label, (isUpright ? 3.5 : 4.5) * metrics.height());
        setTickCount(std::clamp(int(length / spacing), 2, 8));
        stride_ += std::size_t(double(axis_.tickNames.size()) * label / length);
    }

protected:
    /// On a short axis the library's rounding can leave one or two ticks, too few to read it by.
    double getTickStep(const QCPRange& range) override
    {
        const QFontMetricsF metrics(look_.smallFont);
        double step = QCPAxisTicker::getTickStep(range);
        while (roundedDown(range.upper, step) - roundedUp(range.lower, step) < 1.5 * step) {
            const double finer = roundStep(0.99 * step);
            double label = metrics.height();
            for (const double tick : QCPAxisTicker::createTickVector(finer, range)) {
                if (!isUpright_)
                    label
                        = std::max(label, metrics.horizontalAdvance(getTickLabel(tick, {}, {}, 0)));
            }
            if (length_ * finer / range.size() < label + metrics.height() / 2)
                break;
            step = finer;
        }
        return step;
    }

    QVector<double> createTickVector(double step, const QCPRange& range) override
    {
        QVector<double> ticks;
        for (std::size_t index = 0; index < axis_.ticks.size(); index += stride_)
            ticks << axis_.ticks[index];
        return ticks.isEmpty() ? QCPAxisTicker::createTickVector(step, range) : ticks;
    }

    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                         int /*precision*/) override
    {
        if (const auto name = axis_.tickNames.find(tick); name != axis_.tickNames.end())
            return QString::fromStdString(name->second).simplified();
        // Without an axis title, nothing else says that these are percentages.
        return QString::fromStdString(tickText(tick)).replace('-', QChar(0x2212))
             + (axis_.unit == "%" && !look_.isForPaper ? "%" : "");
    }

private:
    Diagram::Axis axis_;
    const PlotLook& look_;
    double length_;
    bool isUpright_;
    std::size_t stride_ = 1; ///< Leaves out names that would overlap.
};

double legendIndent(const PlotLook& look)
{
    return look.isForPaper ? 3 * PlotLegend::rowHeight(look) : 4;
}

} // namespace

PlotCanvas::PlotCanvas(QWidget* parent)
    : QCustomPlot(parent)
    , sameHeight_(new QCPMarginGroup(this))
{
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setAutoAddPlottableToLegend(false);
    layer("overlay")->setMode(QCPLayer::lmLogical); // Saves a second buffer.
    axisRect()->setMinimumSize(0, 0);
    axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, sameHeight_);
    for (QCPAxis* axis : {xAxis2, yAxis2}) {
        axis->setVisible(true);
        axis->setTicks(false);
    }
    new PaintedLayer(*this, "grid", [this](QCPPainter& painter) { paintMarks(painter, *this); });
    new PaintedLayer(*this, "legend", [this](QCPPainter& painter) {
        paintNotes(painter, *this);
        legendOf(diagram_, look_)
            .paint(painter, plotLayout()->rect().topLeft() + QPointF(legendIndent(look_), 1));
        if (paintOverlay)
            paintOverlay(painter);
    });
}

PlotLegend PlotCanvas::legendOf(const Diagram& diagram, const PlotLook& look) const
{
    const QMargins margins = plotLayout()->minimumMargins();
    const double rows = size().shrunkBy(margins).height() / PlotLegend::rowHeight(look);
    const int right = std::max(margins.right() + 6, 18); // The window has a button there.
    return {diagram, look, width() - margins.left() - legendIndent(look) - right,
            std::max(int((rows - 1) / 3), 1)};
}

void PlotCanvas::setDiagram(Diagram diagram, const PlotLook& look, int legendRows)
{
    diagram_ = std::move(diagram);
    look_ = look;
    clearPlottables();
    if (colourScale_) {
        plotLayout()->remove(std::exchange(colourScale_, nullptr));
        plotLayout()->simplify();
    }
    axisRect()->setBackground(look.ground);
    const double rowHeight = PlotLegend::rowHeight(look);
    axisRect()->setMinimumMargins({look.isForPaper ? int(3 * rowHeight) : 30,
                                   int(legendRows * rowHeight) + 7, diagram_.map ? 7 : 14, 0});
    for (QCPAxis* axis : axisRect()->axes())
        setFrameLine(*axis);
    setAxis(*xAxis, diagram_.x, look.isForPaper ? look.text : look.quietText);
    setAxis(*yAxis, diagram_.left, look.labelColour(diagram_, false));
    yAxis2->setTicks(diagram_.right.has_value());
    if (diagram_.right)
        setAxis(*yAxis2, *diagram_.right, look.labelColour(diagram_, true));
    else
        yAxis2->setLabel({});
    if (diagram_.map)
        addMap(*diagram_.map);
    addCurves(*this);
}

QRectF PlotCanvas::frame() const
{
    // The library counts up from the top edge of its rectangle's last row of pixels.
    return QRectF(axisRect()->rect()).translated(0, -1);
}

QPointF PlotCanvas::pixelOf(const Diagram::Point& point, bool isOnRight) const
{
    return {xAxis->coordToPixel(point.x), (isOnRight ? yAxis2 : yAxis)->coordToPixel(point.y)};
}

void PlotCanvas::setAxis(QCPAxis& axis, const Diagram::Axis& shown, const QColor& labelColour)
{
    const bool isUpright = axis.orientation() == Qt::Vertical;
    // The margins depend on the ticks, so the ticks are chosen for the usual margins.
    const QSize room = size().shrunkBy(plotLayout()->minimumMargins());
    const double length = std::max((isUpright ? room.height() : room.width())
                                       - (look_.isForPaper ? 4 : 3) * PlotLegend::rowHeight(look_),
                                   10.0);
    axis.setTicker(QSharedPointer<DiagramTicker>::create(shown, look_, length, isUpright));
    axis.setScaleType(shown.isLogarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    // Rounding must not push a tick at either end off the axis.
    const Range range = padded(shown.range, 1e-9, shown.isLogarithmic);
    axis.setRange(range.min, range.max);
    axis.setNumberFormat("g"); // Or a level that is named "1e3" would be set as a power.
    axis.setSubTicks(false);
    axis.setTickLabelPadding(4);
    axis.setTickLabelFont(look_.smallFont);
    axis.setTickLabelColor(labelColour);
    axis.grid()->setZeroLinePen(Qt::NoPen);
    axis.grid()->setPen(diagram_.map ? QPen(Qt::NoPen)
                                     : QPen(look_.grid, look_.isForPaper ? 0.6 : 0));
    if (!look_.isForPaper)
        return;
    const QString title = QString::fromStdString(
        shown.unit.empty() ? shown.label : shown.label + " (" + shown.unit + ")");
    const double titleRoom = length + 2 * PlotLegend::rowHeight(look_);
    const bool fits = QFontMetricsF(look_.font).horizontalAdvance(title) <= titleRoom;
    axis.setLabelFont(fits ? look_.font : scaledFont(look_.font, 0.75));
    axis.setLabelColor(labelColour);
    axis.setLabel(
        QFontMetricsF(axis.labelFont()).elidedText(title.simplified(), Qt::ElideRight, titleRoom));
}

void PlotCanvas::setFrameLine(QCPAxis& axis) const
{
    const QPen pen = look_.isForPaper ? QPen(look_.text, 0.8) : QPen(Qt::NoPen);
    axis.setBasePen(pen);
    axis.setTickPen(pen);
    axis.setTickLength(4);
    axis.setPadding(axis.ticks() ? 2 : 0);
}

void PlotCanvas::addMap(const Diagram::Map& map)
{
    QCPColorGradient gradient;
    gradient.setNanHandling(QCPColorGradient::nhTransparent);
    for (std::size_t stop = 0; stop < viridis.size(); ++stop)
        gradient.setColorStopAt(double(stop) / (viridis.size() - 1), viridis[stop]);
    colourScale_ = new QCPColorScale(this);
    plotLayout()->addElement(0, 1, colourScale_);
    colourScale_->setMarginGroup(QCP::msTop | QCP::msBottom, sameHeight_);
    colourScale_->setBarWidth(14);
    colourScale_->setGradient(gradient);
    for (QCPAxis* axis : colourScale_->axis()->axisRect()->axes())
        setFrameLine(*axis);
    setAxis(*colourScale_->axis(), map.colours, look_.text);

    // The library takes the middles of the outermost cells, but the edges of a single one.
    const auto middles = [](Range edges, int cells) {
        const Range inner = padded(edges, cells > 1 ? -0.5 / cells : 0);
        return QCPRange(inner.min, inner.max);
    };
    const int rows = int(map.values.size()) / map.columns;
    auto* cells = new QCPColorMap(xAxis, yAxis);
    cells->data()->setSize(map.columns, rows);
    cells->data()->setRange(middles(diagram_.x.range, map.columns),
                            middles(diagram_.left.range, rows));
    for (int cell = 0; cell < std::ssize(map.values); ++cell)
        cells->data()->setCell(cell % map.columns, cell / map.columns, map.values[cell]);
    cells->setInterpolate(false);
    cells->setGradient(gradient);
    // Narrowed by a hair, so that rounding cannot deny the highest value the last colour.
    const Range values = padded(map.colours.range, -1e-9);
    cells->setDataRange({values.min, values.max});
}

} // namespace volery
