#include "editor_test.h"

#include "widgets/viewport/viewport.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QScreen>
#include <QTest>

namespace volery {

void PrintTo(const Scenario& scenario, std::ostream* stream)
{
    *stream << toToml(scenario);
}

void EditorTest::begin(const std::string& toml)
{
    // Qt consults the display's own pointer whenever a widget appears, so that keeps out of the
    // way.
    QCursor::setPos(window->screen()->geometry().bottomRight());
    open("world.edges = 'reflect'\n" + toml);
    if (!window->editor().workspace().snaps.toGrid)
        press(Qt::Key_NumberSign);
    window->editor().workspace().snaps.gridSpacing = 20;
    start = layout();
}

void EditorTest::pointAt(const Vec2& point, Keys keys)
{
    pointer_ = point;
    QTest::mouseEvent(QTest::MouseMove, window->windowHandle(), Qt::NoButton, keys,
                      inWindow(point));
}

void EditorTest::click(const Vec2& point, Keys keys, Qt::MouseButton button)
{
    pointAt(point, keys);
    QTest::mouseClick(window->windowHandle(), button, keys, inWindow(point));
    settleIfPaused();
}

void EditorTest::doubleClick(const Vec2& point)
{
    pointAt(point);
    QTest::mouseDClick(window->windowHandle(), Qt::LeftButton, {}, inWindow(point));
    settleIfPaused();
}

void EditorTest::hold(const std::vector<Vec2>& way, Keys keys)
{
    pointAt(way.front(), keys);
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, keys, inWindow(way.front()));
    for (const Vec2& point : std::span(way).subspan(1)) {
        pointAt((pointer_ + point) / 2.0, keys);
        settleIfPaused();
        pointAt(point, keys);
    }
}

void EditorTest::letGo(Keys keys)
{
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, keys, inWindow(pointer_));
    settleIfPaused();
}

void EditorTest::stroke(const std::vector<Vec2>& way, Keys keys)
{
    hold(way, keys);
    letGo(keys);
}

void EditorTest::key(Qt::Key key, Keys keys)
{
    press(key, keys);
    settleIfPaused();
}

void EditorTest::choose(const QString& option, const QString& choice)
{
    auto& list = control<QComboBox>("option " + option);
    ASSERT_TRUE(eventually([&] { return list.isVisible(); }));
    ASSERT_GE(list.findText(choice), 0);
    while (list.currentText() != choice)
        QTest::keyClick(&list,
                        list.findText(choice) > list.currentIndex() ? Qt::Key_Down : Qt::Key_Up);
}

void EditorTest::enter(const QString& option, const QString& text)
{
    ASSERT_TRUE(eventually([&] { return control<QLineEdit>("option " + option).isVisible(); }));
    type("option " + option, text);
    press(Qt::Key_Return);
}

double EditorTest::across(double pixels)
{
    return pixels / window->viewport().camera().scale;
}

std::string EditorTest::readout()
{
    const auto* overlay = window->findChild<QWidget*>("dimensions");
    return overlay->isVisible() ? overlay->accessibleName().toStdString() : "";
}

std::vector<Shape> EditorTest::walls()
{
    std::vector<Shape> shapes;
    for (const Wall& wall : setUpScenario().walls)
        shapes.push_back(wall.shape);
    return shapes;
}

void EditorTest::expectRoundTrip(int gestures)
{
    const auto expectAt = [this](const Scenario& expected) {
        EXPECT_EQ(layout(), expected);
        Scenario running = *state().scenario;
        running.view = {};
        EXPECT_EQ(running, expected);
    };
    const Scenario end = layout();
    EXPECT_EQ(window->isWindowModified(), end != start);
    for (int step = 0; step < gestures; ++step) {
        ASSERT_TRUE(window->document().session().history().toUndo())
            << "after " << step << " steps";
        undo();
    }
    EXPECT_FALSE(window->document().session().history().toUndo());
    EXPECT_FALSE(window->isWindowModified());
    expectAt(start);
    for (int step = 0; step < gestures; ++step)
        redo();
    EXPECT_FALSE(window->document().session().history().toRedo());
    expectAt(end);

    const auto through = [this](Qt::Key letter, Keys keys) {
        whenDialogOpens([file = folder.filePath("layout.toml")](QWidget& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file);
            static_cast<QDialog&>(dialog).accept();
        });
        key(letter, keys);
    };
    QFile::remove(folder.filePath("layout.toml"));
    through(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
    open("");
    through(Qt::Key_O, Qt::ControlModifier);
    expectAt(end);
}

Scenario EditorTest::layout()
{
    Scenario scenario = setUpScenario();
    scenario.view = {};
    return scenario;
}

QPoint EditorTest::inWindow(const Vec2& point)
{
    const Vec2 pixel = window->viewport().camera().toScreen(point);
    return window->viewport().mapTo(window.get(), QPointF(pixel.x(), pixel.y())).toPoint();
}

void EditorTest::settleIfPaused()
{
    if (!window->playback().isPlaying())
        settle();
}

} // namespace volery
