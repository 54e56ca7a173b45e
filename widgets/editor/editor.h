#pragma once

#include "widgets/editor/pointer_role.h"
#include "widgets/editor/tools.h"

class QKeyEvent;
class QMouseEvent;

namespace volery {

class Canvas;
class OverlayWidget;

/// Hands the viewport's mouse and keys to the tool in use, and draws what that shows.
class Editor : public QObject {
    Q_OBJECT

public:
    /// The viewport must outlive it.
    Editor(Document& document, const Playback& playback, Viewport& viewport);
    ~Editor() override;

    Workspace& workspace() { return work_; }

    ToolKind toolKind() const { return kind_; }

    /// Any but the interact tool looks at a 3D world from above.
    void setTool(ToolKind kind);

    /// Call it after changing the workspace's options or snaps.
    void takeOptions();

    const QString& hint() const { return hint_; }

    /// Nothing while the pointer is outside the picture.
    const std::optional<Pointer>& pointer() const { return pointer_; }

    /// Gives up the gesture in progress. False if there is none.
    bool cancelGesture();

    /// What Esc does. It cancels the first of these that is active: the gesture, the pointer's
    /// role, the selection, the tool, the inspected agent. False if none is.
    bool escape();

    /// Deletes the tool's last or chosen corner, or else the selection.
    void erase();

    /// Moves the selection by that many of the steps that points are rounded to.
    void nudge(const Vec2& steps);

    /// For keys that no widget or command has taken. False if they are not the editor's either.
    bool takeKey(const QKeyEvent& event);

signals:
    void toolChanged();
    void optionsChanged();
    void hintChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Button { Up, Down, Dragging };

    bool takeMouse(const QMouseEvent& event);
    void follow(const Vec2& pixel, Qt::KeyboardModifiers modifiers);
    void press(bool isDouble);
    void release();
    void stopNudging();
    void followDocument();
    void refresh();
    void showDimensions(const QString& text);
    void paint(Canvas& canvas) const;

    PointerRole role_;
    Workspace work_;
    ToolKind kind_ = ToolKind::Interact;
    std::unique_ptr<Tool> tool_;
    AreaShape toolShape_{}; ///< The shape that the zone tool was made for.
    std::optional<Pointer> pointer_;
    Button button_ = Button::Up;
    Vec2 pressedAt_;  ///< In pixels.
    Vec3 suitedSize_; ///< Of the world that the options were last made to suit.
    bool isNudging_ = false;
    bool hasDrawn_ = false;
    QString hint_;
    OverlayWidget* dimensions_; ///< Of what is being drawn, beside the pointer.
};

} // namespace volery
