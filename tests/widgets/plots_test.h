#pragma once

#include "dialogs_test.h"
#include "widgets/controls/job_board.h"
#include "widgets/film/plot_canvas.h"
#include "widgets/plots/chart.h"
#include "widgets/plots/plot_log.h"
#include "widgets/plots/plot_strip.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>
#include <QMenu>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QTreeWidget>

namespace volery {

/// What agents' own columns give, without the program's metrics.
inline double meanSpeedOf(const State& state, std::optional<int> group = {})
{
    double sum = 0;
    int count = 0;
    for (int row = 0; row < state.agents.count; ++row) {
        if (group.value_or(state.agents.group[row]) != state.agents.group[row])
            continue;
        sum += std::hypot(double(state.agents.velocity[row].x()),
                          double(state.agents.velocity[row].y()));
        ++count;
    }
    return sum / count;
}

/// By step, from a run without a window.
inline std::vector<double> speedsOf(const Scenario& scenario, std::int64_t last,
                                    std::optional<int> group = {})
{
    Simulation simulation(scenario, Catalogue::installed(), 1);
    std::vector<double> speeds{meanSpeedOf(simulation.state(), group)};
    while (simulation.state().step < last && simulation.advance())
        speeds.push_back(meanSpeedOf(simulation.state(), group));
    return speeds;
}

class PlotsTest : public DialogsTest {
protected:
    using Form = Diagram::Form;
    using PlotPoints = std::vector<Diagram::Point>;
    using Table = std::vector<QStringList>;

    static constexpr auto small = "view.speed = 0\ngroup = [{ name = 'all', count = 30 }]\n";

    Chart& chart(int index) { return *window->plots().charts().at(index); }
    Backfill& backfill() { return window->plots().log().backfill(); }

    void settlePlots()
    {
        QCoreApplication::processEvents();
        settle();
        ASSERT_TRUE(eventually([&] {
            return !backfill().progress() && window->plots().log().areDistributionsFresh();
        }));
        settle();
    }

    /// One at a time, so that each is sampled.
    void stepTo(std::int64_t last)
    {
        for (std::int64_t step = state().step; step < last; ++step)
            window->playback().step();
        settlePlots();
    }

    PlotPoints points(int plot, const std::string& metric, Form form = Form::Line,
                      std::optional<int> ghost = {})
    {
        for (const Diagram::Curve& curve : chart(plot).diagram().curves) {
            if (curve.metric == metric && curve.form == form && curve.ink.ghost == ghost)
                return curve.points;
        }
        return {};
    }

    static void expectSpeeds(const PlotPoints& curve, const std::vector<double>& speeds)
    {
        ASSERT_GE(curve.size(), 2);
        EXPECT_EQ(curve.front().x, 0);
        EXPECT_EQ(curve.back().x, speeds.size() - 1);
        for (const Diagram::Point& point : curve)
            ASSERT_NEAR(point.y, speeds.at(std::lround(point.x)), 1e-12) << "at " << point.x;
    }

    static void tick(QWidget& dialog, const QString& label)
    {
        auto& tree = *dialog.findChild<QTreeWidget*>();
        QTreeWidgetItem* item = tree.findItems(label, Qt::MatchRecursive).at(0);
        tree.scrollToItem(item);
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(item).center());
    }

    void addPlot(const std::function<void(QWidget& dialog)>& fill)
    {
        whenDialogOpens([fill](QWidget& dialog) {
            fill(dialog);
            QTest::keyClick(&dialog, Qt::Key_Return);
            EXPECT_FALSE(dialog.isVisible()) << textIn(dialog);
            dialog.close();
        });
        press(Qt::Key_P, Qt::ControlModifier);
    }

    void chooseFromMenu(int plot, const QString& entry)
    {
        QContextMenuEvent click(QContextMenuEvent::Mouse, {40, 40},
                                chart(plot).mapToGlobal(QPoint(40, 40)));
        QApplication::sendEvent(&chart(plot).canvas(), &click);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        ASSERT_TRUE(menu);
        for (QAction* each : menu->actions()) {
            if (each->text().remove('&') == entry)
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(each).center());
        }
        settlePlots();
    }

    QPoint placeOf(int plot, double x)
    {
        const Range y = chart(plot).diagram().left.range;
        return chart(plot).canvas().pixelOf({x, (y.min + y.max) / 2}).toPoint();
    }

    std::string readoutAt(int plot, const QPoint& place)
    {
        QWidget& canvas = chart(plot).canvas();
        QMouseEvent move(QEvent::MouseMove, place, canvas.mapToGlobal(place), Qt::NoButton, {}, {});
        QApplication::sendEvent(&canvas, &move);
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText().toStdString();
    }

    void exportAs(const QString& name)
    {
        willChoose(folder.filePath(name));
        press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        ASSERT_TRUE(eventually([&] {
            return !window->findChild<JobBoard*>()->isBusy()
                && textIn(window->viewport()).find(name.toStdString()) != std::string::npos;
        }));
    }

    Table tableIn(const QString& name)
    {
        Table table;
        for (const QString& line :
             QString(bytesOf(folder.filePath(name))).split('\n', Qt::SkipEmptyParts))
            table.push_back(line.split(','));
        return table;
    }
};

} // namespace volery
