#include "dialogs_test.h"
#include "volery/io/examples.h"
#include "volery/scenario/vocabulary.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTableView>
#include <QTest>
#include <QTextDocumentFragment>
#include <QTreeView>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto layout = R"(
    group = [{ name = "herd", count = 20 }, { name = "scouts", count = 3 }]
    wall = [
        { name = "door", shape = "doorway", points = [[600, 0], [600, 800]], width = 80 },
        { shape = "line", points = [[100, 700], [200, 700], [200, 750]], thickness = 4 },
        { shape = "rectangle", centre = [900, 700], size = [80, 40] },
        { shape = "polygon", points = [[700, 50], [900, 50], [900, 250], [700, 250]], holes = [
            [[750, 100], [850, 100], [800, 200]]] }]
    marker = [{ kind = "obstacle", position = [1000, 400] }]
    zone = [{ name = "in", kind = "source", rate = 2, group = "scouts", shape = "circle", centre = [100, 100], radius = 30 }]
)";

constexpr ItemReference wall(ItemId id)
{
    return {ItemKind::Wall, id};
}

class ScenePanelTest : public DialogsTest {
protected:
    void begin(const std::string& toml = layout)
    {
        open(toml);
        start = setUpScenario();
        dock().raise();
        window->activateWindow();
        ASSERT_TRUE(eventually(
            [&] { return QApplication::activeWindow() == window.get() && !listed(0).empty(); }));
    }

    QDockWidget& dock() { return *window->findChild<QDockWidget*>("scene"); }
    QTreeView& tree() { return *dock().findChild<QTreeView*>(); }
    QTableView& table() { return *dock().findChild<QTableView*>(); }
    const Selection::Items& selected() { return window->document().selection().items(); }

    /// Under groups, markers, zones or walls.
    std::vector<std::string> listed(int heading)
    {
        const QAbstractItemModel& model = *tree().model();
        const QModelIndex top = model.index(heading, 0);
        std::vector<std::string> names(model.rowCount(top));
        for (int row = 0; row < std::ssize(names); ++row)
            names[row] = model.index(row, 0, top).data().toString().toStdString();
        return names;
    }

    QModelIndex rowCalled(const QString& name)
    {
        QModelIndexList found;
        const auto isListed = [&] {
            found = tree().model()->match(tree().model()->index(0, 0), Qt::DisplayRole, name, 1,
                                          Qt::MatchExactly | Qt::MatchRecursive);
            return !found.isEmpty();
        };
        if (!eventually(isListed))
            throw std::runtime_error("No row " + name.toStdString());
        return found.front();
    }

    static void click(QAbstractItemView& view, const QModelIndex& index,
                      Qt::KeyboardModifiers modifiers = {})
    {
        view.scrollTo(index);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers,
                          view.visualRect(index).center());
    }

    void click(const QString& name, Qt::KeyboardModifiers modifiers = {})
    {
        click(tree(), rowCalled(name), modifiers);
    }

    void clickButton(const QString& name)
    {
        const auto buttons = dock().findChildren<QAbstractButton*>();
        QAbstractButton* button = *std::ranges::find(buttons, name, &QWidget::accessibleName);
        ASSERT_TRUE(eventually([&] { return button->isEnabled(); }));
        QTest::mouseClick(button, Qt::LeftButton);
        settle();
    }

    /// Waits for it, as the dock may be resting after a slow refresh.
    template <typename Widget>
    Widget& property(const QString& path)
    {
        if (!eventually([&] { return dock().findChild<QWidget*>(path) != nullptr; }))
            throw std::runtime_error("No control for " + path.toStdString());
        return *dock().findChild<QWidget*>(path)->findChild<Widget*>();
    }

    /// Types over what the field with the keyboard holds.
    void typeOver(const QString& text)
    {
        press(Qt::Key_A, Qt::ControlModifier);
        press(Qt::Key_Backspace);
        for (const QChar letter : text)
            QTest::sendKeyEvent(QTest::Click, QApplication::focusWidget(), Qt::Key_unknown, letter,
                                {});
        press(Qt::Key_Return);
        QCoreApplication::processEvents(); // A cell's editor commits a moment later.
        settle();
    }

    void enter(const QString& path, const QString& text)
    {
        property<QLineEdit>(path).setFocus();
        typeOver(text);
    }

    void choose(const QString& path, const QString& choice)
    {
        auto& list = property<QComboBox>(path);
        ASSERT_GE(list.findText(choice), 0) << choice.toStdString();
        list.showPopup();
        list.view()->setCurrentIndex(list.model()->index(list.findText(choice), 0));
        QTest::keyClick(list.view(), Qt::Key_Return);
        settle();
    }

    void tick(const QString& path)
    {
        auto& box = property<QCheckBox>(path);
        QTest::mouseClick(&box, Qt::LeftButton, {}, {7, box.height() / 2});
        settle();
    }

    template <typename Kind>
    const Kind& shapeOfWall(int index)
    {
        return std::get<Kind>(setUpScenario().walls.at(index).shape);
    }

    /// Undoes just so many steps to the start, redoes them, saves and reopens.
    void expectRoundTrip(int steps)
    {
        const Scenario end = setUpScenario();
        EXPECT_EQ(toToml(*state().scenario), toToml(end));
        for (const auto& [key, goal] : {std::pair(Qt::Key_Z, start), std::pair(Qt::Key_Y, end)}) {
            for (int step = 0; step < steps; ++step) {
                const Scenario before = setUpScenario();
                press(key, Qt::ControlModifier);
                settle();
                EXPECT_NE(setUpScenario(), before) << "step " << step;
            }
            EXPECT_EQ(toToml(setUpScenario()), toToml(goal));
        }
        willChoose(folder.filePath("scene.toml"));
        press(Qt::Key_S, Qt::ControlModifier);
        open("");
        openByDialog(folder.filePath("scene.toml"));
        EXPECT_EQ(setUpScenario(), end);
    }

    Scenario start;
};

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

TEST_F(ScenePanelTest, OffersEveryKeyOfEveryItem)
{
    begin(R"(
        group = [{ name = "g", count = 1 }]
        marker = [{ name = "m", position = [5, 5] }]
        zone = [{ name = "z", kind = "source", shape = "circle", centre = [9, 9], radius = 3 }]
        wall = [{ name = "w", shape = "circle", centre = [90, 90], radius = 30 }])");
    const auto expectKeys = [&](const auto& item, const std::string& prefix) {
        property<QWidget>(QString::fromStdString(prefix + "name"));
        for (const Key& key :
             keysOf(onlyToRead(item), {setUpScenario(), window->document().schemas()})) {
            if (key.name == "parameters" || key.name == "agents" || key.name == "holes")
                continue; // The other dock has the first; the rest are lists.
            const QString path = QString::fromStdString(prefix + std::string(key.name));
            EXPECT_TRUE(eventually([&] {
                return !dock()
                            .findChildren<QWidget*>(QRegularExpression("^" + path + "(\\.|$)"))
                            .isEmpty()
                    || (key.name == "points" && table().isVisible());
            })) << path.toStdString();
        }
    };
    click("g");
    expectKeys(setUpScenario().groups[0], "group.0.");
    click("m");
    expectKeys(setUpScenario().markers[0], "marker.0.");
    click("z");
    expectKeys(setUpScenario().zones[0], "zone.0.");
    click("w");
    for (const std::string& shape : shapeNames()) {
        choose("wall.0.shape", shape.c_str());
        ASSERT_EQ(shapeNames()[setUpScenario().walls[0].shape.index()], shape);
        expectKeys(setUpScenario().walls[0], "wall.0.");
    }
    expectRoundTrip(6);
}

TEST_F(ScenePanelTest, ExactValuesReachTheRunningFlock)
{
    begin();
    window->playback().setPlaying(true);
    click("door");
    auto& width = property<QLineEdit>("wall.0.width");
    width.setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&width, "33.125");
    press(Qt::Key_Return);
    ASSERT_TRUE(eventually(
        [&] { return std::get<Doorway>(state().scenario->walls[0].shape).width == 33.125; }));
    window->playback().setPlaying(false);
    enter("wall.0.points.1.x", "650");
    EXPECT_EQ(shapeOfWall<Doorway>(0).points[1], (Vec2{{650, 800}}));
    enter("wall.0.width", "5000");
    EXPECT_THAT(notices(), HasSubstr("wider than its wall"));
    EXPECT_EQ(width.text(), "33.125");

    click("Rectangle 2");
    enter("wall.2.size.y", "12.5");
    enter("wall.2.angle", "-30");
    EXPECT_EQ(shapeOfWall<Rectangle>(2), (Rectangle{{{900, 700}}, {{80, 12.5}}, -30}));

    click("Obstacle 0");
    choose("marker.0.kind", "predator");
    choose("marker.0.group", "scouts");
    enter("marker.0.position.x", "950");
    EXPECT_EQ(setUpScenario().markers[0],
              (Marker{0, "", MarkerKind::Predator, {{950, 400, 0}}, 30, 0.5, 1}));

    click("in");
    choose("zone.0.kind", "exit");
    EXPECT_EQ(setUpScenario().zones[0], (Zone{0, "in", ZoneKind::Exit, start.zones[0].shape}));
    expectRoundTrip(8);
}

TEST_F(ScenePanelTest, AGroupIsAddedSetUpAndDeleted)
{
    begin();
    clickButton("Add group");
    typeOver("hawks");
    EXPECT_EQ(state().agents.count, 73);
    enter("group.2.count", "7");
    enter("group.2.heading", "90");
    enter("group.2.lifetime", "500");
    choose("group.2.region.shape", "circle");
    enter("group.2.region.radius", "50");
    property<QMenu>("group.2.colour").actions()[1]->trigger();
    settle();
    EXPECT_EQ(setUpScenario().groups.at(2), (Group{.id = 2,
                                                   .name = "hawks",
                                                   .count = 7,
                                                   .colour = "#e69f00",
                                                   .region = Circle{{{600, 400}}, 50},
                                                   .heading = 90,
                                                   .lifetime = 500}));
    enter("group.2.heading", "");
    choose("group.2.region.shape", "all free space");
    EXPECT_FALSE(setUpScenario().groups[2].heading || setUpScenario().groups[2].region);

    click("scouts");
    press(Qt::Key_Delete);
    EXPECT_THAT(notices(), HasSubstr("zone.in refers to it"));
    click("in", Qt::ControlModifier);
    press(Qt::Key_Delete);
    settle();
    EXPECT_EQ(state().agents.count, 27);
    click("Line 1");
    clickButton("Delete");
    EXPECT_EQ(setUpScenario().walls.size(), 3);
    expectRoundTrip(12);
}

TEST_F(ScenePanelTest, In3DAMarkerHasAHeightAndARegionCanBeABall)
{
    begin(R"(
        world.size = [100, 100, 100]
        group = [{ count = 5, region = { shape = "circle", centre = [50, 40], radius = 9 } }]
        marker = [{ position = [1, 2, 3] }])");
    click("Attractor 0");
    enter("marker.0.position.z", "30");
    EXPECT_EQ(setUpScenario().markers[0].position, (Vec3{{1, 2, 30}}));
    click("all");
    enter("group.0.region.centre.z", "20");
    enter("group.0.region.centre.x", "60");
    EXPECT_EQ(setUpScenario().groups[0].region, Shape(Circle{{{60, 40}}, 9, 20}));
    enter("group.0.region.centre.z", "");
    EXPECT_EQ(setUpScenario().groups[0].region, Shape(Circle{{{60, 40}}, 9}));
    expectRoundTrip(4);
}

TEST_F(ScenePanelTest, SeveralItemsShareTheirCommonKeys)
{
    begin();
    click("door");
    click("Line 1", Qt::ControlModifier);
    ASSERT_TRUE(eventually([&] { return textIn(dock()).find("2 walls") != std::string::npos; }));
    EXPECT_EQ(property<QLineEdit>("wall.0.thickness").text(), "");
    EXPECT_EQ(property<QLineEdit>("wall.0.thickness").placeholderText(), "mixed");
    EXPECT_EQ(dock().findChild<QWidget*>("wall.0.width"), nullptr);
    EXPECT_EQ(dock().findChild<QWidget*>("wall.0.name"), nullptr);
    enter("wall.0.thickness", "9");
    EXPECT_EQ(shapeOfWall<Doorway>(0).thickness, 9);
    EXPECT_EQ(shapeOfWall<Line>(1).thickness, 9);
    EXPECT_EQ(property<QLineEdit>("wall.0.thickness").text(), "9");
    expectRoundTrip(1);
}

TEST_F(ScenePanelTest, PointsAreTypedAddedAndDeleted)
{
    begin();
    const auto cell = [&](int row, int column) { return table().model()->index(row, column); };
    click("Line 1");
    ASSERT_TRUE(eventually([&] { return table().isVisible(); }));
    click(table(), cell(0, 1));
    press(Qt::Key_2);
    EXPECT_EQ(setUpScenario().behaviour, "standard") << "2 is also the key for a behaviour";
    typeOver("650,5");
    clickButton("Add point");
    click(table(), cell(3, 0));
    press(Qt::Key_Insert);
    settle();
    click(table(), cell(2, 0));
    press(Qt::Key_Delete);
    settle();
    EXPECT_THAT(shapeOfWall<Line>(1).points, ElementsAre(Vec2{{100, 650.5}}, Vec2{{150, 675.25}},
                                                         Vec2{{200, 750}}, Vec2{{200, 800}}));

    click("Polygon 3");
    ASSERT_TRUE(eventually([&] { return table().model()->rowCount() == 7; }));
    click(table(), cell(6, 1));
    press(Qt::Key_Return);
    typeOver("900");
    EXPECT_THAT(notices(), HasSubstr("a hole must lie inside"));
    EXPECT_EQ(cell(6, 1).data(), "200");
    clickButton("Delete points");
    EXPECT_TRUE(shapeOfWall<Polygon>(3).holes.empty());
    expectRoundTrip(5);
}

TEST_F(ScenePanelTest, WithNothingSelectedItEditsTheWholeScene)
{
    begin("description = 'Old'");
    EXPECT_EQ(property<QPlainTextEdit>("description").toPlainText(), "Old");
    tick("walls.enabled");
    tick("walls.block_sight");
    choose("walls.contact", "slide");
    enter("background.centre.y", "10");
    enter("background.width", "300");
    enter("title", "Two rooms");
    property<QPlainTextEdit>("description").setFocus();
    typeOver("<i>Narrow</i> the door.");
    EXPECT_EQ(setUpScenario().wallSettings, (WallSettings{false, Contact::Slide, false}));
    EXPECT_EQ(setUpScenario().background, (Background{.centre = Vec2{{600, 10}}, .width = 300}));
    EXPECT_EQ(setUpScenario().title, "Two rooms");
    EXPECT_EQ(setUpScenario().description, "<i>Narrow</i> the door.");
    expectRoundTrip(7);
}

TEST_F(ScenePanelTest, SetsTheRunsDepthCapacityAndTime)
{
    begin("");
    enter("world.capacity", "900");
    enter("metrics.link_distance", "25");
    enter("dt", "0,5");
    enter("steps", "77");
    enter("world.size.z", "300");
    const Scenario& running = *state().scenario;
    EXPECT_EQ(running.world.size, (Vec3{1200, 800, 300}));
    EXPECT_EQ(state().agents.dimensions, 3);
    EXPECT_EQ(running.capacity, 900);
    EXPECT_EQ(running.linkDistance, 25);
    EXPECT_EQ(running.dt, 0.5);
    EXPECT_EQ(running.steps, 77);
    dock().findChild<QAbstractButton*>("reset world.size.z")->click();
    settle();
    EXPECT_EQ(state().agents.dimensions, 2);
    expectRoundTrip(6);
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

TEST_F(ScenePanelTest, TheDescriptionsScrollBarsComeToRestAtAnyWidth)
{
    begin();
    auto& field = property<QPlainTextEdit>("description");
    const QSignalSpy across(field.horizontalScrollBar(), &QScrollBar::rangeChanged);
    const QSignalSpy down(field.verticalScrollBar(), &QScrollBar::rangeChanged);
    const auto changesAfter = [&](int rounds) {
        for (; rounds > 0; --rounds)
            QCoreApplication::sendPostedEvents(&field);
        return across.size() + down.size();
    };
    for (const Example& example : examples()) {
        const std::string text = read(QString::fromStdString(example.file)).description;
        for (int width = 150; width < 260; ++width) {
            field.resize(width, field.height());
            field.setPlainText(QString::fromStdString(text));
            const auto changes = changesAfter(5);
            ASSERT_EQ(changesAfter(3), changes) << width << ": " << text;
        }
    }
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
