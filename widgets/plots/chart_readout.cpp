#include "widgets/plots/chart_readout.h"

#include "widgets/controls/text.h"
#include "widgets/film/plot_canvas.h"

#include <QObject>

#include <cmath>

namespace volery {

namespace {

using Form = Diagram::Form;

constexpr int digits = 6;
constexpr double markReach = 5; ///< Pixels from a mark.
constexpr int mostMarks = 5;

QString escaped(const std::string& text)
{
    return QString::fromStdString(text).toHtmlEscaped();
}

QString valueText(double value, const std::string& unit)
{
    if (std::isnan(value))
        return QObject::tr("undefined");
    return "<b>" + numberText(value, digits) + "</b>" + (unit.empty() ? "" : " " + escaped(unit));
}

QString tinted(const QString& markup, const QColor& colour)
{
    return "<span style='color: " + colour.name() + "'>" + markup + "</span>";
}

QString nameOf(const PlotDesign::Measure& measure, const Diagram::Ink& ink, const PlottedRun& run,
               const PlotLook& look)
{
    const QString label = tinted(escaped(measure.quantity.label), look.colourOf(measure.ink));
    return ink.ghost ? label + tinted(", " + escaped(run.name), look.quietText) : label;
}

QString joined(const QStringList& lines)
{
    return "<p style='white-space: pre'>" + lines.join("<br>") + "</p>";
}

/// Nothing if `value` is further than `slack` beyond either end.
std::optional<std::size_t> nearestRow(const SampleColumn& x, double value, double slack)
{
    if (x.size() == 0 || value < x[0] - slack || value > x.back() + slack)
        return std::nullopt;
    const std::size_t next = std::min(x.countBelow(value), x.size() - 1);
    return next > 0 && value - x[next - 1] < x[next] - value ? next - 1 : next;
}

void addMarks(QStringList& lines, const QPointF& pointer, const PlotCanvas& canvas,
              const Diagram& diagram)
{
    int count = 0;
    for (const Diagram::Mark& mark : diagram.marks) {
        if (pointer.x() >= canvas.xAxis->coordToPixel(mark.x) - markReach
            && pointer.x() <= canvas.xAxis->coordToPixel(mark.lastX) + markReach
            && ++count <= mostMarks)
            lines << tinted(escaped(mark.text), canvas.look().quietText);
    }
    if (count > mostMarks)
        lines << tinted(QObject::tr("and %1 more").arg(count - mostMarks), canvas.look().quietText);
}

ChartReadout readOverTime(const QPointF& pointer, const PlotCanvas& canvas, const Diagram& diagram,
                          const PlotDesign& design, const PlotRequest& request)
{
    double x = canvas.xAxis->pixelToCoord(pointer.x());
    const double slack = canvas.xAxis->pixelToCoord(pointer.x() + markReach) - x;
    ChartReadout readout;
    QStringList lines;
    for (int ghost = -1; ghost < std::ssize(request.ghosts); ++ghost) {
        const PlottedRun& run = ghost < 0 ? *request.run : *request.ghosts[ghost];
        const SampleColumn& abscissas = *run.series.column(design.x.name);
        const std::optional<std::size_t> row = nearestRow(abscissas, x, slack);
        if (!row)
            continue;
        const auto step = std::int64_t(run.series.steps()[*row]);
        const bool isFirst = lines.isEmpty();
        if (isFirst) {
            lines << QObject::tr("Step %1, time %2")
                         .arg(countText(step), numberText(run.series.times()[*row], 9));
            x = abscissas[*row];
        }
        if (ghost < 0)
            readout.step = step;
        for (const PlotDesign::Measure& measure : design.measures) {
            const Quantity& quantity = measure.quantity;
            if (!run.series.column(quantity.name))
                continue;
            lines << nameOf(measure, {.ghost = ghost < 0 ? std::nullopt : std::optional(ghost)},
                            run, canvas.look())
                         + " "
                         + valueText(run.series.valueAt(step, quantity.name, measure.smoothing),
                                     quantity.unit);
            if (abscissas[*row] != x)
                lines.back() += tinted(QObject::tr(" at step %1").arg(countText(step)),
                                       canvas.look().quietText);
        }
    }
    if (lines.isEmpty())
        return readout;
    addMarks(lines, pointer, canvas, diagram);
    readout.text = joined(lines);
    return readout;
}

const PlotDesign::Measure& measureOf(const Diagram::Curve& curve, const PlotDesign& design)
{
    return *std::ranges::find(design.measures, curve.metric,
                              [](const PlotDesign::Measure& each) { return each.quantity.name; });
}

const PlottedRun& runOf(const Diagram::Curve& curve, const PlotRequest& request)
{
    return curve.ink.ghost ? *request.ghosts.at(*curve.ink.ghost) : *request.run;
}

ChartReadout readHistogram(const QPointF& pointer, const PlotCanvas& canvas, const Diagram& diagram,
                           const Plotter& plotter, const PlotRequest& request)
{
    const Bins& bins = plotter.bins();
    const int bin = std::clamp(
        int((canvas.xAxis->pixelToCoord(pointer.x()) - bins.from) / bins.width), 0, bins.count - 1);
    QStringList lines{QObject::tr("%1 to %2 %3")
                          .arg(numberText(bins.edge(bin), 9), numberText(bins.edge(bin + 1), 9),
                               escaped(diagram.x.unit))};
    for (const Diagram::Curve& curve : diagram.curves) {
        const PlottedRun& run = runOf(curve, request);
        lines << QObject::tr("%1 <b>%2</b> agents, %3%")
                     .arg(nameOf(measureOf(curve, plotter.design()), curve.ink, run, canvas.look()),
                          countText(bins.tally(run.distributions.of(curve.metric)).at(bin)),
                          numberText(curve.points.at(bin).y, 3));
    }
    return {joined(lines)};
}

/// The nearest mean of a loop, or else the nearest sample.
ChartReadout readNearest(const QPointF& pointer, const PlotCanvas& canvas, const Diagram& diagram,
                         Plotter& plotter, const PlotRequest& request)
{
    const PlotDesign& design = plotter.design();
    ChartReadout readout;
    double least = 8 * markReach;
    const auto offer = [&](const Diagram::Curve& curve, const Diagram::Point& point,
                           const auto& remark) {
        const QPointF spot = canvas.pixelOf(point, curve.isOnRight);
        const double distance = QLineF(spot, pointer).length();
        if (std::isnan(distance) || distance >= least)
            return;
        least = distance;
        const PlotDesign::Measure& measure = measureOf(curve, design);
        readout.spot = spot;
        readout.text
            = joined(QStringList{escaped(design.x.label) + " " + valueText(point.x, design.x.unit),
                                 nameOf(measure, curve.ink, runOf(curve, request), canvas.look())
                                     + " " + valueText(point.y, measure.quantity.unit)}
                     + remark());
    };
    for (const Diagram::Curve& curve : diagram.curves) {
        if (design.kind == Diagram::Kind::AgainstMetric) {
            for (const Diagram::Point& point : curve.points)
                offer(curve, point, [] { return QStringList(); });
        } else if (Diagram::isBranch(curve.form)) {
            const bool rises = curve.form == Form::Rising;
            const LevelMeans& means = *plotter.levelsOf(runOf(curve, request), curve.metric);
            for (const LevelMeans::Level& level :
                 means.levels(rises ? Slope::Rising : Slope::Falling)) {
                offer(curve, {level.value, level.mean}, [&] {
                    const QString text = rises ? QObject::tr("Rising, mean of %1 samples")
                                               : QObject::tr("Falling, mean of %1 samples");
                    return QStringList{
                        tinted(text.arg(countText(level.samples)), canvas.look().quietText)};
                });
            }
        }
    }
    return readout;
}

} // namespace

ChartReadout readoutAt(const QPointF& pointer, const PlotCanvas& canvas, const Diagram& diagram,
                       Plotter& plotter, const PlotRequest& request)
{
    if (!canvas.frame().contains(pointer))
        return {};
    if (diagram.kind == Diagram::Kind::OverTime)
        return readOverTime(pointer, canvas, diagram, plotter.design(), request);
    if (diagram.kind == Diagram::Kind::Histogram)
        return readHistogram(pointer, canvas, diagram, plotter, request);
    return readNearest(pointer, canvas, diagram, plotter, request);
}

} // namespace volery
