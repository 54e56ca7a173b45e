#include "scene_panel_test.h"
#include "volery/io/examples.h"
#include "volery/scenario/vocabulary.h"

#include <QMenu>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSignalSpy>

namespace volery {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

} // namespace
} // namespace volery
