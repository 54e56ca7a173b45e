#pragma once

#include "widgets/window/main_window.h"

#include <QFile>
#include <QTemporaryDir>

#include <gmock/gmock.h>

class QAction;

namespace volery {

/// Runs the event loop until `condition` holds. The deadline only keeps a failure from hanging.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// Has `act` deal with the next modal dialog, once it is open.
void whenDialogOpens(const std::function<void(QWidget& dialog)>& act);

void drag(QWidget& widget, Qt::MouseButton button, const QPoint& from, const QPoint& to);

/// Whether `widget` took the turn of the wheel for itself.
bool turnWheel(QWidget& widget, const QPoint& at, int notches);

template <typename Name>
QByteArray bytesOf(const Name& name)
{
    QFile file(name);
    EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << file.fileName().toStdString();
    return file.readAll();
}

/// How many pixels in `part` of the image have just this colour.
int pixelsOf(const QImage& image, const QRect& part, const QColor& colour);

/// The real main window with fresh settings, worked by mouse and keyboard.
class WindowTest : public testing::Test {
protected:
    void SetUp() override;

    /// Replaces the window, as a new start of the program would.
    void launch();

    /// Opens a scenario, paused at step 0.
    void open(const std::string& toml);

    /// Waits until the paused run has done all that it was asked, and the plots show it.
    void settle();

    /// Plays by the space bar until `step` is passed, and pauses again.
    void playPast(std::int64_t step);

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& path, const QString& text);
    QAction& action(const QString& text);

    /// The slider, field or list for a path.
    template <typename Widget>
    Widget& control(const QString& path)
    {
        const auto* whole = window->findChild<QWidget*>(path);
        auto* part = whole ? whole->findChild<Widget*>() : nullptr;
        if (!part)
            throw std::runtime_error("No such control for " + path.toStdString());
        return *part;
    }

    /// The text of every visible label within `part`, a line each.
    static std::string textIn(const QWidget& part);
    std::string notices();

    const State& state() { return *window->playback().snapshot(); }
    const Scenario& setUpScenario() { return window->document().setUp(); }

    /// The samples of the first curve of this metric, as last painted.
    QList<QPointF> curveOf(const std::string& metric);

    QImage picture();
    QColor colourAt(const QImage& image, const Vec2& worldPoint);
    QColor colourAt(const QImage& image, const Vec3& worldPoint);

    /// Clicks where a point of the world appears, and settles.
    void clickAt(const Vec3& worldPoint);

    QTemporaryDir folder;
    std::unique_ptr<MainWindow> window;
};

} // namespace volery
