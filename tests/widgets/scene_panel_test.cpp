#include "scene_panel_test.h"

#include <QAction>
#include <QScrollArea>
#include <QSignalSpy>
#include <QTextDocumentFragment>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(ScenePanelTest, ListsTheItemsAndSharesTheSelectionBothWays)
{
    begin();
    EXPECT_THAT(listed(0), ElementsAre("herd", "scouts"));
    EXPECT_THAT(listed(1), ElementsAre("Obstacle 0"));
    EXPECT_THAT(listed(2), ElementsAre("in"));
    EXPECT_THAT(listed(3), ElementsAre("door", "Line 1", "Rectangle 2", "Polygon 3"));

    click("door");
    click("Rectangle 2", Qt::ShiftModifier);
    click("Line 1", Qt::ControlModifier);
    EXPECT_THAT(selected(), ElementsAre(wall(0), wall(2)));

    window->document().selection().set({wall(3), {ItemKind::Zone, 0}});
    EXPECT_TRUE(eventually([&] {
        return tree().selectionModel()->selectedRows()
            == QModelIndexList{rowCalled("Polygon 3"), rowCalled("in")};
    }));
    click("Walls (4)");
    EXPECT_TRUE(selected().empty());
    EXPECT_TRUE(property<QCheckBox>("walls.enabled").isChecked());
}

TEST_F(ScenePanelTest, TheEditMenuAddsAndRenamesAGroup)
{
    open("");
    EXPECT_FALSE(action("Rename").isEnabled());
    action("Add Group").trigger();
    settle();
    EXPECT_EQ(setUpScenario().groups.size(), 2);
    EXPECT_TRUE(action("Rename").isEnabled());
    EXPECT_TRUE(eventually([&] { return !tree().visibleRegion().isEmpty(); }));
}

TEST_F(ScenePanelTest, IsNotCutOffWithoutTheParametersWhichComeBackInFront)
{
    begin();
    press(Qt::Key_1, Qt::ControlModifier);
    window->resizeDocks({&dock()}, {1}, Qt::Horizontal);
    settle();
    const auto& panel = *dock().findChild<QScrollArea*>();
    EXPECT_LE(panel.widget()->width(), panel.viewport()->width());

    press(Qt::Key_1, Qt::ControlModifier);
    EXPECT_TRUE(eventually([&] { return dock().visibleRegion().isEmpty(); }));
}

TEST_F(ScenePanelTest, NamesStayPlainText)
{
    begin();
    const int width = dock().width();
    QString name = "scouts";
    for (const QString& next :
         {QString("<b>x</b>"), QString("a&b"), QString("Grégoire"), QString(300, 'w')}) {
        click(name);
        press(Qt::Key_F2);
        typeOver(name = next);
        EXPECT_EQ(setUpScenario().groups[1].name, name.toStdString());
        const QString tip = rowCalled(name).data(Qt::ToolTipRole).toString();
        EXPECT_EQ(QTextDocumentFragment::fromHtml(tip).toPlainText(), name);
        click("in");
        EXPECT_EQ(property<QComboBox>("zone.0.group").currentText(), name);
        EXPECT_LE(dock().findChild<QScrollArea*>()->widget()->width(), width);
    }
    enter("zone.0.name", "a.b");
    EXPECT_THAT(notices(), HasSubstr("without dots"));
    expectRoundTrip(4);
}

TEST_F(ScenePanelTest, FollowsRampsAndEventsWithoutDisturbingTyping)
{
    begin(R"(
        wall = [{ name = "w", shape = "circle", centre = [90, 90], radius = 30 }]
        ramp = [{ parameter = "wall.w.centre.x", points = [[0, 90], [10, 190]] }]
        event = [{ step = 0, insert.wall = { shape = "circle", centre = [9, 9], radius = 3 } }])");
    click("w");
    press(Qt::Key_F2);
    QTest::keyClicks(QApplication::focusWidget(), "pillar");
    window->playback().step();
    rowCalled("Circle 1");
    EXPECT_TRUE(eventually([&] { return property<QLineEdit>("wall.0.centre.x").text() == "100"; }));
    press(Qt::Key_Return);
    rowCalled("pillar");
    enter("wall.0.centre.y", "200");
    EXPECT_EQ(setUpScenario().ramps.at(0).path, "wall.pillar.centre.x");
}

TEST_F(ScenePanelTest, MovingOneOfManyWallsLeavesTheTreeAloneAndAHiddenDockWaits)
{
    std::string toml = "group = [{ count = 0 }]\nwall = [";
    for (int id = 0; id < 10'000; ++id)
        toml += QString("{ shape = 'circle', centre = [%1, %2], radius = 1 },")
                    .arg(id % 100 * 12)
                    .arg(id / 100 * 8)
                    .toStdString();
    begin(toml + "]");
    Document& document = window->document();
    document.selection().set({wall(9000)});
    property<QLineEdit>("wall.9000.radius");
    EXPECT_TRUE(
        tree().viewport()->rect().contains(tree().visualRect(rowCalled("Circle 9000")).center()));

    const QSignalSpy changes(tree().model(), &QAbstractItemModel::dataChanged);
    document.set("wall.9000.radius", {2.0});
    EXPECT_TRUE(eventually([&] { return property<QLineEdit>("wall.9000.radius").text() == "2"; }));
    EXPECT_EQ(changes.count(), 0);

    window->findChild<QDockWidget*>("parameters")->raise();
    ASSERT_TRUE(eventually([&] { return tree().visibleRegion().isEmpty(); }));
    document.edit(RemoveItems{{wall(5), wall(9500)}});
    settle();
    EXPECT_EQ(listed(3).size(), 10'000);
    dock().raise();
    EXPECT_TRUE(eventually([&] { return listed(3).size() == 9998; }));
    EXPECT_EQ(tree().selectionModel()->selectedRows(), QModelIndexList{rowCalled("Circle 9000")});
}

} // namespace
} // namespace volery
