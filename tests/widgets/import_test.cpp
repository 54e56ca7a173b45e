#include "../core/io/save_checkpoint.h"
#include "dialogs_test.h"
#include "volery/geometry/shapes/shape_set.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/run/runner.h"
#include "widgets/import/import_dialog.h"
#include "widgets/import/import_preview.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPainter>
#include <QPlainTextEdit>
#include <QSlider>
#include <QSvgRenderer>
#include <QTest>
#include <QTreeView>

#include <fstream>

namespace volery {
namespace {

using testing::HasSubstr;

constexpr auto floorPlan = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40">
  <g id="Walls"><rect id="west" width="2" height="40"/><rect id="east" x="58" width="2" height="40"/></g>
  <g id="&lt;b&gt;Zones"><circle id="start" cx="30" cy="10" r="4" fill="#0f0"/></g>
  <text id="caption">Hall</text>
</svg>)";

constexpr auto oneWall
    = "[[wall]]\nname = 'west'\nshape = 'circle'\ncentre = [600, 99]\nradius = 9";

class ImportTest : public DialogsTest {
protected:
    void SetUp() override
    {
        DialogsTest::SetUp();
        open(oneWall);
        before = setUpScenario();
    }

    void drop(const QString& file)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(file)});
        const QPoint at = window->rect().center();
        const Qt::DropActions actions = Qt::CopyAction | Qt::MoveAction;
        QDragEnterEvent entry(at, actions, &data, Qt::LeftButton, Qt::ShiftModifier);
        QDropEvent event(at, actions, &data, Qt::LeftButton, Qt::ShiftModifier);
        QApplication::sendEvent(window->windowHandle(), &entry);
        QApplication::sendEvent(window->windowHandle(), &event);
        EXPECT_EQ(event.dropAction(), Qt::CopyAction);
        QApplication::processEvents();
    }

    ImportDialog* dialog()
    {
        return qobject_cast<ImportDialog*>(QApplication::activeModalWidget());
    }

    template <typename Widget>
    Widget& part(const QString& name = {})
    {
        Widget* found = dialog() ? dialog()->findChild<Widget*>(name) : nullptr;
        if (!found)
            throw std::runtime_error("The import dialog has no " + name.toStdString());
        return *found;
    }

    /// Once the dialog has finished working.
    std::string summary()
    {
        EXPECT_TRUE(eventually([this] { return part<QLabel>("summary").text() != "Working…"; }));
        return part<QLabel>("summary").text().toStdString();
    }

    void click(const QString& button)
    {
        QTest::mouseClick(&part<QAbstractButton>(button), Qt::LeftButton);
    }

    void finishWith(const QString& button)
    {
        click(button);
        ASSERT_TRUE(eventually([this] { return dialog() == nullptr; }));
        settle();
    }

    Scenario before;
};

TEST_F(ImportTest, ImportsTheTickedLayersAsOneStep)
{
    willChoose(write("plan.svg", floorPlan));
    press(Qt::Key_I, Qt::ControlModifier);
    EXPECT_THAT(summary(), HasSubstr("3 walls in a world of 1200 × 800, at scale 20"));
    EXPECT_THAT(part<QPlainTextEdit>().toPlainText().toStdString(),
                HasSubstr("Skipped text: caption."));

    auto& tree = part<QTreeView>();
    const QModelIndex zones = tree.model()->index(1, 0);
    EXPECT_EQ(zones.data().toString(), "<b>Zones");
    EXPECT_EQ(tree.model()->index(0, 1).data().toString(), "2");
    const QRect row = tree.visualRect(zones);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, {row.left() + 10, row.center().y()});
    finishWith("import"); // without waiting for the preview

    const Scenario after = setUpScenario();
    ASSERT_EQ(after.walls.size(), 2U);
    EXPECT_TRUE(after.walls[0].shape == Shape(Rectangle{{20, 400}, {40, 800}}));
    EXPECT_EQ(after.world.edges, Edges::Reflect);
    EXPECT_TRUE(state().scenario->walls == after.walls);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_TRUE(setUpScenario() == before);
    press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    settle();
    EXPECT_TRUE(setUpScenario() == after);
}

TEST_F(ImportTest, PicksInThePreviewAndAddsToThePresentWalls)
{
    drop(write("plan.svg", floorPlan));
    summary();
    click("none");
    EXPECT_EQ(summary(), "Nothing is chosen.");
    EXPECT_FALSE(part<QAbstractButton>("import").isEnabled());

    auto& preview = part<ImportPreview>();
    ASSERT_TRUE(eventually([&] { return preview.pixelOf({}).has_value(); }));
    QTest::mouseClick(&preview, Qt::LeftButton, {}, *preview.pixelOf({1, 20}));
    part<QComboBox>("sizing").setCurrentText("Keep units and place");
    part<QComboBox>("present").setCurrentText("Keep them");
    EXPECT_THAT(summary(), HasSubstr("1 wall in"));
    finishWith("import");
    ASSERT_EQ(setUpScenario().walls.size(), 2U);
    EXPECT_TRUE((setUpScenario().walls[1] == Wall{1, "west_2", Rectangle{{1, 20}, {2, 40}}}));
}

TEST_F(ImportTest, ADroppedCheckpointIsOpened)
{
    open("");
    Runner runner({.seed = 9}, Catalogue::installed(), {});
    runner.advance();
    saveCheckpoint(runner.checkpoint(), folder.filePath("state").toStdString(),
                   window->document().schemas());
    drop(folder.filePath("state"));
    ASSERT_TRUE(eventually([&] { return state().step == 1; }));
    EXPECT_EQ(hashOf(state()), hashOf(runner.state()));
}

TEST_F(ImportTest, ResizesTheWorldToAWalkableAreaAndKeepsTheAgentsInIt)
{
    open("[[marker]]\nkind = 'attractor'\nposition = [500, 100]");
    before = setUpScenario();
    drop(write("hall.wkt", "POLYGON ((0 0, 8 0, 8 4, 4 4, 4 2, 0 2, 0 0))"));
    part<QComboBox>("areas").setCurrentText("Walkable floor");
    part<QComboBox>("sizing").setCurrentText("Scale, resize world");
    auto& factor = part<QLineEdit>("factor");
    factor.selectAll();
    QTest::keyClicks(&factor, "50");
    QFocusEvent leaving(QEvent::FocusOut);
    QApplication::sendEvent(&factor, &leaving);
    EXPECT_THAT(summary(), HasSubstr("1 wall in a world of 400 × 200, at scale 50; 75% is free"));
    EXPECT_THAT(part<QPlainTextEdit>().toPlainText().toStdString(), HasSubstr("would lie outside"));
    finishWith("import");

    ASSERT_EQ(state().agents.count, 400);
    for (int row = 0; row < state().agents.count; ++row) {
        const Vec2 at = flat(widened(state().agents.position[row]));
        ASSERT_TRUE((Box{{}, {400, 200}}.contains(at) && (at.x() > 200 || at.y() < 100)));
    }
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_TRUE(setUpScenario() == before);
}

TEST_F(ImportTest, TracesAPictureOrTakesItAsBackground)
{
    QImage image(300, 200, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.fillRect(10, 10, 50, 20, Qt::black);
    painter.fillRect(100, 100, 50, 20, QColor(170, 170, 170));
    painter.end();
    ASSERT_TRUE(image.save(folder.filePath("plan.png")));

    drop(folder.filePath("plan.png"));
    EXPECT_THAT(summary(), HasSubstr("1 wall in"));
    part<QSlider>("threshold").setValue(20);
    EXPECT_THAT(summary(), HasSubstr("2 walls in"));
    finishWith("import");
    EXPECT_TRUE(setUpScenario().walls.at(0).shape
                == Shape(Polygon{{{40, 680}, {240, 680}, {240, 760}, {40, 760}}}));

    drop(folder.filePath("plan.png"));
    finishWith("background");
    EXPECT_EQ(setUpScenario().background.picture, folder.filePath("plan.png").toStdString());
    EXPECT_EQ(setUpScenario().walls.size(), 2U);
}

TEST_F(ImportTest, ABadFileLeavesTheDocumentAsItWas)
{
    drop(write("empty.svg", ""));
    EXPECT_EQ(dialog(), nullptr);
    EXPECT_THAT(notices(), HasSubstr("empty.svg: it is empty"));

    drop(write("cut.svg", std::string(floorPlan).substr(0, 120)));
    summary();
    EXPECT_THAT(part<ImportPreview>().accessibleDescription().toStdString(),
                HasSubstr("cut short"));
    EXPECT_FALSE(part<QAbstractButton>("import").isEnabled());
    QTest::keyClick(dialog(), Qt::Key_Escape);

    drop(write("plan.svg", floorPlan));
    QTest::keyClick(dialog(), Qt::Key_Escape); // while it is being read
    settle();
    EXPECT_EQ(dialog(), nullptr);
    EXPECT_TRUE(setUpScenario() == before);
    EXPECT_FALSE(window->document().isModified());
}

TEST_F(ImportTest, OpensADroppedScenario)
{
    drop(write("other.toml", "seed = 77"));
    EXPECT_TRUE(eventually([this] { return setUpScenario().seed == 77; }));
}

TEST_F(ImportTest, ExportsALayoutThatComesBack)
{
    willChoose(folder.filePath("layout"));
    press(Qt::Key_E, Qt::ControlModifier);
    open("");
    press(Qt::Key_E, Qt::ControlModifier);
    EXPECT_THAT(notices(), HasSubstr("no walls to export"));
    drop(folder.filePath("layout.svg"));
    summary();
    finishWith("import");
    ASSERT_EQ(setUpScenario().walls.size(), 1U);
    EXPECT_TRUE(setUpScenario().walls[0].shape == before.walls[0].shape);
}

TEST(SvgImport, CoversWhatQtPaints)
{
    const QByteArray svg = R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 10 400 300"
        stroke-linecap="round" stroke-linejoin="round">
      <path d="M10 30c40-30 60 60 90 10s30 40 10 70q-30 30-50 0t-40 0z m30 30h30v20h-30z" fill-rule="evenodd"/>
      <g transform="translate(200 80) rotate(25) skewX(20) scale(1.5,.8)">
        <ellipse rx="30" ry="20"/><rect x="40" width="50" height="60" rx="9" ry="20"/></g>
      <path d="M20 200a40 20 30 1 0 50 10a40 20-30 0 1 40 30A9 9 0 1 1 160 200a30 50 9 0 0 9 70"
            fill="none" stroke="black" stroke-width="6"/>
      <polygon points="300,170 330,270 250,210 350,210 270,270" stroke="black" stroke-width="8"/>
      <rect x="190" y="200" width="20" height="60" transform="rotate(-30 200 230) skewY(0)"/>
    </svg>)svg";
    QImage painted(400, 300, QImage::Format_ARGB32);
    painted.fill(Qt::transparent);
    QPainter painter(&painted);
    QSvgRenderer(svg).render(&painter);
    painter.end();

    const QTemporaryDir folder;
    const std::string file = folder.filePath("a.svg").toStdString();
    std::ofstream(file) << svg.toStdString();
    std::vector<Shape> shapes;
    for (const Drawing::Part& part : readDrawing(file).parts)
        shapes.insert(shapes.end(), part.shapes.begin(), part.shapes.end());
    const ShapeSet walls(shapes, {{400, 300, 0}, Edges::Reflect}, {});
    int solid = 0;
    for (int y = 0; y < painted.height(); ++y) {
        for (int x = 0; x < painted.width(); ++x) {
            const int cover = qAlpha(painted.pixel(x, y));
            solid += cover > 235 ? 1 : 0;
            if (cover < 20 || cover > 235) {
                ASSERT_EQ(walls.shapeAt({x + 0.5, 299.5 - y}).has_value(), cover > 235)
                    << x << ", " << y;
            }
        }
    }
    EXPECT_GT(solid, 10'000);
}

} // namespace
} // namespace volery
