#pragma once

#include "widgets/editor/editor.h"
#include "window_test.h"

namespace volery {

void PrintTo(const Scenario& scenario, std::ostream* stream);

/// Works the editor through the window, as the window system would. Points are in the world.
class EditorTest : public WindowTest {
protected:
    using Keys = Qt::KeyboardModifiers;

    /// Opens a paused world of 1200 x 800 with reflecting edges, whose points snap to a grid of 20.
    void begin(const std::string& toml = {});

    void pointAt(const Vec2& point, Keys keys = {});
    void click(const Vec2& point, Keys keys = {}, Qt::MouseButton button = Qt::LeftButton);
    void doubleClick(const Vec2& point);

    /// Presses at the first point and moves through the others.
    void hold(const std::vector<Vec2>& way, Keys keys = {});
    void letGo(Keys keys = {});
    void stroke(const std::vector<Vec2>& way, Keys keys = {});

    /// A key, and then all that comes of it.
    void key(Qt::Key key, Keys keys = {});
    void undo() { key(Qt::Key_Z, Qt::ControlModifier); }
    void redo() { key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier); }

    void choose(const QString& option, const QString& choice);
    void enter(const QString& option, const QString& text);

    /// The length of `pixels` in the world.
    double across(double pixels);
    std::string readout();
    const Selection::Items& selection() { return window->document().selection().items(); }
    std::vector<Shape> walls();

    /// Expects that `gestures` steps lead back to the start and forth again, in the set-up and the
    /// run, and that the end is saved and opened unchanged.
    void expectRoundTrip(int gestures);

    /// The set-up, without the view.
    Scenario layout();

    Scenario start;

private:
    QPoint inWindow(const Vec2& point);
    void settleIfPaused();

    Vec2 pointer_;
};

} // namespace volery
