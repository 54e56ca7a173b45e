#include "window_test.h"

#include "widgets/plots/chart.h"
#include "widgets/plots/plot_strip.h"
#include "widgets/viewport/viewport.h"

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTest>
#include <QTimer>

namespace volery {

bool eventually(const std::function<bool()>& condition)
{
    return QTest::qWaitFor(condition, 60'000);
}

void whenDialogOpens(const std::function<void(QWidget&)>& act)
{
    auto* watch = new QTimer(qApp);
    QObject::connect(watch, &QTimer::timeout, [watch, act] {
        if (QWidget* dialog = QApplication::activeModalWidget()) {
            watch->stop();
            act(*dialog);
            watch->deleteLater();
        }
    });
    watch->start(10);
}

void drag(QWidget& widget, Qt::MouseButton button, const QPoint& from, const QPoint& to)
{
    QTest::mousePress(&widget, button, {}, from);
    QTest::mouseMove(&widget, (from + to) / 2);
    QTest::mouseMove(&widget, to);
    QTest::mouseRelease(&widget, button, {}, to);
}

bool turnWheel(QWidget& widget, const QPoint& at, int notches)
{
    QWheelEvent event(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(&widget, &event);
    return event.isAccepted();
}

int pixelsOf(const QImage& image, const QRect& part, const QColor& colour)
{
    int count = 0;
    for (int y = part.top(); y <= part.bottom(); ++y) {
        for (int x = part.left(); x <= part.right(); ++x)
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    }
    return count;
}

void WindowTest::SetUp()
{
    QSettings().clear();
    launch();
}

void WindowTest::launch()
{
    window.reset();
    window = std::make_unique<MainWindow>(Catalogue::installed());
    window->setWindowState(Qt::WindowNoState);
    window->resize(1366, 720);
    window->open();
    window->show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(window.get(), 60'000));
    ASSERT_TRUE(eventually([this] { return window->playback().snapshot() != nullptr; }));
}

void WindowTest::open(const std::string& toml)
{
    window->playback().setPlaying(false);
    window->open(parseScenario(toml, "test.toml", Catalogue::installed().schemas()));
    settle();
}

void WindowTest::settle()
{
    ASSERT_TRUE(eventually([this] {
        return window->playback().isAtRest() && window->viewport().isUpToDate();
    })) << (window->playback().isAtRest() ? "The picture is behind" : "The run is busy")
        << " at step " << state().step << ", with " << state().agents.count << " agents. "
        << notices();
    window->plots().redraw();
}

void WindowTest::playPast(std::int64_t step)
{
    if (!window->playback().isPlaying())
        press(Qt::Key_Space);
    ASSERT_TRUE(eventually([&] { return state().step > step; }));
    press(Qt::Key_Space);
    settle();
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    // With no window manager, nothing else hands the keyboard back after a dialog.
    window->activateWindow();
    ASSERT_TRUE(eventually([this] { return QApplication::activeWindow() == window.get(); }));
    QWidget* focus = QApplication::focusWidget();
    QTest::keyClick(focus ? focus : window.get(), key, modifiers);
}

void WindowTest::type(const QString& path, const QString& text)
{
    auto& field = control<QLineEdit>(path);
    field.setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
}

QAction& WindowTest::action(const QString& text)
{
    // A behaviour's command goes before the list of its examples.
    QList<QAction*> actions = window->findChildren<QAction*>();
    std::ranges::partition(actions, &QAction::isCheckable);
    for (QAction* each : actions) {
        if (each->text().remove('&') == text)
            return *each;
    }
    throw std::runtime_error("No action " + text.toStdString());
}

std::string WindowTest::textIn(const QWidget& part)
{
    std::string text;
    for (const QLabel* label : part.findChildren<QLabel*>()) {
        if (label->isVisible())
            text += label->text().toStdString() + "\n";
    }
    return text;
}

std::string WindowTest::notices()
{
    return textIn(window->viewport());
}

QList<QPointF> WindowTest::curveOf(const std::string& metric)
{
    QList<QPointF> points;
    for (const Chart* chart : window->plots().charts()) {
        for (const Diagram::Curve& curve : chart->diagram().curves) {
            const bool isOfSamples
                = curve.form == Diagram::Form::Line || curve.form == Diagram::Form::Dots;
            if (curve.metric != metric || curve.ink.ghost || !isOfSamples)
                continue;
            for (const Diagram::Point& point : curve.points)
                points.append({point.x, point.y});
            if (!points.isEmpty())
                return points;
        }
    }
    return points;
}

QImage WindowTest::picture()
{
    EXPECT_TRUE(eventually([this] { return window->viewport().isUpToDate(); }));
    return window->viewport().grabFramebuffer();
}

QColor WindowTest::colourAt(const QImage& image, const Vec2& worldPoint)
{
    return colourAt(image, lifted(worldPoint));
}

QColor WindowTest::colourAt(const QImage& image, const Vec3& worldPoint)
{
    const Vec2 pixel
        = window->viewport().camera().project(worldPoint)->pixel * window->devicePixelRatio();
    return image.pixelColor(int(pixel.x()), int(pixel.y()));
}

void WindowTest::clickAt(const Vec3& worldPoint)
{
    const Vec2 pixel = window->viewport().camera().project(worldPoint)->pixel;
    QTest::mouseClick(&window->viewport(), Qt::LeftButton, {},
                      QPointF(pixel.x(), pixel.y()).toPoint());
    settle();
}

} // namespace volery
