#include "widgets/editor/editor.h"

#include "volery/geometry/shapes/transform.h"
#include "widgets/document/document.h"
#include "widgets/editor/layout_edits.h"
#include "widgets/viewport/navigation.h"
#include "widgets/viewport/overlay_widget.h"
#include "widgets/viewport/viewport.h"

#include <QKeyEvent>
#include <QPainter>

namespace volery {

namespace {

std::optional<Vec2> arrowOf(int key)
{
    switch (key) {
    case Qt::Key_Left:
        return Vec2{-1, 0};
    case Qt::Key_Right:
        return Vec2{1, 0};
    case Qt::Key_Down:
        return Vec2{0, -1};
    case Qt::Key_Up:
        return Vec2{0, 1};
    default:
        return std::nullopt;
    }
}

Qt::KeyboardModifier modifierOf(int key)
{
    return key == Qt::Key_Shift   ? Qt::ShiftModifier
         : key == Qt::Key_Control ? Qt::ControlModifier
         : key == Qt::Key_Alt     ? Qt::AltModifier
                                  : Qt::NoModifier;
}

} // namespace

Editor::Editor(Document& document, const Playback& playback, Viewport& viewport)
    : role_(document, playback)
    , work_{document, playback, viewport, role_}
    , tool_(makeTool(kind_, work_))
    , dimensions_(
          new OverlayWidget(&viewport, "dimensions", [this](QPainter& painter, const QRect& area) {
              painter.drawText(area, Qt::AlignCenter, dimensions_->accessibleName());
          }))
{
    dimensions_->setContentsMargins(7, 3, 7, 3);
    viewport.setMouseTracking(true);
    viewport.installEventFilter(this);
    viewport.setForeground([this](Canvas& canvas) { paint(canvas); });
    connect(&document, &Document::opened, this, [this] {
        role_.setRole(PointerRole::Role::Nothing);
        setTool(ToolKind::Interact);
    });
    connect(&document, &Document::inForceChanged, this, &Editor::followDocument);
    connect(&document, &Document::viewChanged, this, &Editor::followDocument);
    connect(&document.selection(), &Selection::changed, this, &Editor::refresh);
    connect(&role_, &PointerRole::roleChanged, this, [this] {
        if (role_.role() != PointerRole::Role::Nothing && kind_ != ToolKind::Interact)
            setTool(ToolKind::Interact);
        refresh();
    });
    // The world slides under a pointer that stands still.
    connect(&viewport, &Viewport::cameraMoved, this, [this] {
        if (pointer_ && button_ == Button::Up)
            follow(pointer_->pixel, pointer_->modifiers);
    });
    followDocument();
}

Editor::~Editor()
{
    work_.document.disconnect(this);
    work_.viewport.setForeground({});
    delete dimensions_;
}

void Editor::setTool(ToolKind kind)
{
    cancelGesture();
    if (kind == ToolKind::Interact) {
        work_.document.selection().set({});
    } else {
        ViewSettings view = work_.document.view();
        view.fromAbove = view.fromAbove || work_.document.inForce().world.dimensions() == 3;
        work_.document.setView(view);
        role_.setRole(PointerRole::Role::Nothing);
    }
    kind_ = kind;
    toolShape_ = work_.options.areaShape;
    tool_ = makeTool(kind, work_);
    if (pointer_)
        follow(pointer_->pixel, pointer_->modifiers);
    refresh();
    emit toolChanged();
}

void Editor::takeOptions()
{
    if (kind_ == ToolKind::Zone && toolShape_ != work_.options.areaShape)
        setTool(kind_);
    refresh();
    emit optionsChanged();
}

bool Editor::cancelGesture()
{
    button_ = Button::Up;
    const bool wasBusy = tool_->cancel();
    refresh();
    return wasBusy;
}

bool Editor::escape()
{
    Document& document = work_.document;
    if (cancelGesture())
        return true;
    if (role_.role() != PointerRole::Role::Nothing)
        role_.setRole(PointerRole::Role::Nothing);
    else if (kind_ == ToolKind::Select && !document.selection().items().empty())
        document.selection().set({});
    else if (kind_ != ToolKind::Interact || !document.selection().items().empty())
        setTool(ToolKind::Interact);
    else if (work_.viewport.picked())
        work_.viewport.dropPicked();
    else
        return false;
    return true;
}

void Editor::erase()
{
    if (!tool_->erase())
        removeFromPicture(work_.document);
    refresh();
}

void Editor::nudge(const Vec2& steps)
{
    changeSelection(work_.document, tr("Nudge"),
                    [offset = steps * work_.step()](const Shape& shape, const Vec2& /*middle*/) {
                        return moved(shape, offset);
                    });
}

bool Editor::takeKey(const QKeyEvent& event)
{
    const int key = event.key();
    const bool isPress = event.type() == QEvent::KeyPress;
    if (const Qt::KeyboardModifier modifier = modifierOf(key);
        modifier != Qt::NoModifier && pointer_) {
        follow(pointer_->pixel, event.modifiers().setFlag(modifier, isPress));
    } else if (const std::optional<Vec2> arrow = arrowOf(key); arrow && button_ == Button::Up) {
        // A key that is held down is one gesture.
        if (isPress && !std::exchange(isNudging_, true))
            work_.document.beginGesture(
                tr("Nudge %1").arg(nounFor(work_.document.selection().items())));
        if (isPress)
            nudge(*arrow * (event.modifiers().testFlag(Qt::ShiftModifier) ? 10.0 : 1.0));
        else if (!event.isAutoRepeat())
            stopNudging();
        return true;
    } else if (isPress && (key == Qt::Key_Return || key == Qt::Key_Enter) && tool_->finish()) {
        refresh();
        return true;
    }
    return false;
}

bool Editor::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        return takeMouse(*static_cast<QMouseEvent*>(event));
    case QEvent::Leave:
        if (button_ == Button::Up) {
            pointer_.reset();
            role_.moveTo(std::nullopt);
            refresh();
        }
        return false;
    case QEvent::FocusOut:
        stopNudging();
        return false;
    case QEvent::ShortcutOverride:
        // No command comes between a drag and what it is dragging.
        if (button_ != Button::Up && static_cast<QKeyEvent*>(event)->key() != Qt::Key_Space)
            event->accept();
        return false;
    default:
        return false;
    }
}

void Editor::stopNudging()
{
    if (std::exchange(isNudging_, false))
        work_.document.endGesture();
}

bool Editor::takeMouse(const QMouseEvent& event)
{
    if (!work_.viewport.frameData())
        return false;
    follow({{event.position().x(), event.position().y()}}, event.modifiers());
    const bool isPress
        = event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonDblClick;
    if (event.button() == Qt::LeftButton && isPress)
        press(event.type() == QEvent::MouseButtonDblClick);
    else if (event.button() == Qt::LeftButton)
        release();
    else if (event.button() != Qt::RightButton || !isPress
             || !(button_ == Button::Up ? tool_->finish() : cancelGesture()))
        return false;
    refresh();
    return true;
}

void Editor::follow(const Vec2& pixel, Qt::KeyboardModifiers modifiers)
{
    pointer_ = Pointer{pixel, flat(work_.camera().toWorld(pixel)), modifiers};
    role_.moveTo(work_.placeAt(pixel));
    if (button_ == Button::Down && length(pixel - pressedAt_) >= tool_->slack())
        button_ = Button::Dragging;
    if (button_ != Button::Down)
        work_.snapMark.reset();
    if (button_ == Button::Dragging)
        tool_->drag(*pointer_);
    else if (button_ == Button::Up)
        tool_->hover(*pointer_);
    refresh();
}

void Editor::press(bool isDouble)
{
    stopNudging();
    Document& document = work_.document;
    // Nobody can draw on a picture that moves.
    if (kind_ != ToolKind::Interact && followsAnything(document.view(), document.inForce().world))
        document.setView(withoutFollowing(document.view(), work_.camera()));
    if (isDouble && tool_->doubleClick(*pointer_))
        return;
    button_ = Button::Down;
    pressedAt_ = pointer_->pixel;
    tool_->press(*pointer_);
}

void Editor::release()
{
    const Button was = std::exchange(button_, Button::Up);
    if (was == Button::Dragging)
        tool_->drop(*pointer_);
    else if (was == Button::Down)
        tool_->click(*pointer_);
    follow(pointer_->pixel, pointer_->modifiers);
}

void Editor::followDocument()
{
    const World& world = work_.document.inForce().world;
    if (std::exchange(suitedSize_, world.size) != world.size) {
        work_.options.suit(world);
        emit optionsChanged();
    }
    if (kind_ != ToolKind::Interact && world.dimensions() == 3 && !work_.document.view().fromAbove)
        setTool(ToolKind::Interact);
    refresh();
}

void Editor::refresh()
{
    work_.viewport.setToolCursor(tool_->cursor());
    showDimensions(pointer_ ? tool_->dimensions() : QString());
    if (QString hint = tool_->hints().join("  ·  "); hint != hint_) {
        hint_ = std::move(hint);
        emit hintChanged();
    }
    // A still picture is not painted again for a pointer that draws nothing.
    const bool draws = kind_ != ToolKind::Interact || !work_.document.selection().items().empty();
    if (std::exchange(hasDrawn_, draws) || draws)
        work_.viewport.update();
}

void Editor::showDimensions(const QString& text)
{
    dimensions_->setAccessibleName(text);
    if (text.isEmpty()) {
        dimensions_->hide();
        return;
    }
    const Viewport& viewport = work_.viewport;
    dimensions_->showContents(viewport.fontMetrics().size(Qt::TextSingleLine, text),
                              viewport.theme());
    constexpr int gap = 16;
    const auto place = [](double at, int extent, int room) {
        const int wanted = int(at) + gap + extent <= room ? int(at) + gap : int(at) - gap - extent;
        return std::max(0, std::min(wanted, room - extent));
    };
    dimensions_->move(place(pointer_->pixel.x(), dimensions_->width(), viewport.width()),
                      place(pointer_->pixel.y(), dimensions_->height(), viewport.height()));
}

void Editor::paint(Canvas& canvas) const
{
    if (work_.camera().hasPerspective)
        return;
    Sketch sketch(canvas, work_.camera(), work_.viewport.theme());
    if (work_.snaps.toGrid && kind_ != ToolKind::Interact)
        sketch.grid(work_.step());
    if (!tool_->paintsSelection())
        sketch.pieces(piecesOf(work_.document.inForce(), work_.document.selection().items()));
    tool_->paint(sketch, pointer_.has_value());
    if (pointer_ && work_.snapMark)
        sketch.snapMark(*work_.snapMark);
}

} // namespace volery
