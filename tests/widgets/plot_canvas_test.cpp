#include "volery/plots/axes.h"
#include "widgets/controls/theme.h"
#include "widgets/film/plot_canvas.h"
#include "window_test.h"

namespace volery {
namespace {

class PlotCanvasTest : public testing::Test {
protected:
    QImage draw(const Diagram& diagram, const QSize& size = {400, 300})
    {
        PlotLook look = PlotLook::forPaper(canvas.font());
        look.lineWidth = 3;
        canvas.resize(size);
        canvas.setDiagram(diagram, look, 1);
        canvas.replot();
        return canvas.grab().toImage().scaled(size);
    }

    /// Whether a curve has left its colour within three pixels of a point.
    bool isInked(const QImage& image, const Diagram::Point& point) const
    {
        const QPoint middle = canvas.pixelOf(point).toPoint();
        for (int y = -3; y <= 3; ++y) {
            for (int x = -3; x <= 3; ++x) {
                if (image.pixelColor(middle + QPoint(x, y)).hsvSaturation() > 60)
                    return true;
            }
        }
        return false;
    }

    /// Along the x axis, the least room between two labels.
    double leastGap() const
    {
        const QFontMetricsF metrics(canvas.xAxis->tickLabelFont());
        const QVector<double> ticks = canvas.xAxis->tickVector();
        const QVector<QString> labels = canvas.xAxis->tickVectorLabels();
        double least = HUGE_VAL;
        for (qsizetype tick = 1; tick < ticks.size(); ++tick) {
            const double distance = canvas.xAxis->coordToPixel(ticks[tick])
                                  - canvas.xAxis->coordToPixel(ticks[tick - 1]);
            least = std::min(
                least, distance - metrics.horizontalAdvance(labels[tick - 1] + labels[tick]) / 2);
        }
        return least;
    }

    PlotCanvas canvas;
};

TEST_F(PlotCanvasTest, TicksDifferAndStayApartOnAnyRange)
{
    for (const Range range : {Range{0, 0}, Range{-1e-300, 0}, Range{0, 1e30}, Range{0, 0.3},
                              Range{0, 1'190'000}, Range{999'990, 999'994}, Range{-0.004, 0.003}}) {
        for (const int width : {300, 420, 1500}) {
            SCOPED_TRACE(testing::Message() << range.min << " to " << range.max << ", " << width);
            Diagram diagram;
            spanAxis(diagram.x, range);
            draw(diagram, {width, 150});
            QStringList labels = canvas.xAxis->tickVectorLabels();
            EXPECT_THAT(labels.size(), testing::AllOf(testing::Ge(1), testing::Le(13)));
            EXPECT_EQ(labels.removeDuplicates(), 0);
            EXPECT_GT(leastGap(), 0);
        }
    }
}

TEST_F(PlotCanvasTest, ANarrowAxisHasThreeTicksThatStayApart)
{
    for (int power = 0; power < 33; ++power) {
        const double end = 10 * std::pow(1.15, power);
        SCOPED_TRACE(end);
        Diagram diagram;
        spanAxis(diagram.x, {0, end});
        draw(diagram, {230, 150});
        EXPECT_GE(canvas.xAxis->tickVector().size(), 3);
        EXPECT_GT(leastGap(), 0);
    }
}

TEST_F(PlotCanvasTest, NamesOnALogarithmicAxisAreEvenlySpacedAndThinnedToFit)
{
    Diagram diagram{.x = {.range = {1, 1e20}, .isLogarithmic = true}};
    for (int power = 0; power <= 20; ++power)
        diagram.x.tickNames[diagram.x.ticks.emplace_back(std::pow(10, power))] = "wide 1e3";
    draw(diagram);
    EXPECT_NEAR(canvas.pixelOf({1e10, 0}).x(), canvas.frame().center().x(), 1e-3);
    EXPECT_GE(canvas.xAxis->tickVector().size(), 3);
    EXPECT_EQ(canvas.xAxis->tickVectorLabels().front(), "wide 1e3");
    EXPECT_GT(leastGap(), 0);
}

TEST_F(PlotCanvasTest, AGapStaysOpenALoneSampleShowsAndAFarOneIsReachedFor)
{
    const std::vector<Diagram::Point> points{{-1, 0.5},  {0.2, 0.5}, {0.3, NAN}, {0.4, 0.5},
                                             {0.5, NAN}, {0.6, 0.5}, {0.8, 0.5}, {0.9, 1e30}};
    const QImage image = draw({.curves = {{.points = points}}});
    for (const double x : {0.1, 0.4, 0.7})
        EXPECT_TRUE(isInked(image, {x, 0.5})) << x;
    for (const double x : {0.3, 0.5, 0.9})
        EXPECT_FALSE(isInked(image, {x, 0.5})) << x;
    EXPECT_TRUE(isInked(image, {0.8, 0.9}));
}

TEST_F(PlotCanvasTest, TheNameOfASwitchCanBeReadWhereACurveLeavesNoRoom)
{
    Diagram diagram;
    Diagram::Curve& zigzag = diagram.curves.emplace_back();
    for (int point = 0; point <= 400; ++point)
        zigzag.points.push_back({point / 400.0, double(point % 2)});
    const QImage covered = draw(diagram);
    diagram.marks = {{0.3, 0.3, "Vicsek", true}};
    const QImage named = draw(diagram);

    int cleared = 0;
    for (int y = 0; y < named.height(); ++y) {
        for (int x = 0; x < named.width(); ++x) {
            if (covered.pixelColor(x, y).hsvSaturation() > 100
                && named.pixelColor(x, y).hsvSaturation() < 60)
                ++cleared;
        }
    }
    const QSizeF name = QFontMetricsF(canvas.look().smallFont).size(0, "Vicsek");
    EXPECT_GT(cleared, 0.5 * name.width() * name.height());
    EXPECT_LT(cleared, 2 * name.width() * name.height());

    // The letters themselves show, and not only their backing.
    diagram.marks[0].text = "Viscek";
    EXPECT_NE(draw(diagram), named);
}

TEST_F(PlotCanvasTest, ErrorBarsEndAtTheirIntervalsOrAtTheFrame)
{
    const QImage image = draw({.curves = {{.form = Diagram::Form::Means,
                                           .points = {{0.2, 0.5}, {0.5, 0.5}, {0.8, 0.5}},
                                           .errors = {0.2, NAN, 40}}}});
    for (const double side : {-1, 1}) {
        EXPECT_TRUE(isInked(image, {0.2, 0.5 + 0.18 * side}));
        EXPECT_FALSE(isInked(image, {0.2, 0.5 + 0.25 * side}));
        EXPECT_FALSE(isInked(image, {0.5, 0.5 + 0.1 * side}));
        EXPECT_TRUE(isInked(image, {0.8, 0.5 + 0.48 * side}));
    }
}

TEST_F(PlotCanvasTest, AMapOfOneRowFillsTheAxesAndLeavesUndefinedCellsEmpty)
{
    const QImage image = draw({.map = Diagram::Map{{.range = {2, 9}}, 3, {2, NAN, 9}}});
    for (const double y : {0.05, 0.95}) {
        EXPECT_EQ(image.pixelColor(canvas.pixelOf({0.31, y}).toPoint()), QColor(0x440154));
        EXPECT_EQ(image.pixelColor(canvas.pixelOf({0.36, y}).toPoint()), Theme::light().field);
        EXPECT_EQ(image.pixelColor(canvas.pixelOf({0.69, y}).toPoint()), QColor(0xfde725));
    }
    const double besideScale = canvas.frame().width();
    draw({});
    EXPECT_GT(canvas.frame().width(), besideScale + 14);
}

} // namespace
} // namespace volery
