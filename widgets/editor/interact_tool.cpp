#include "widgets/document/document.h"
#include "widgets/document/goal.h"
#include "widgets/document/markers.h"
#include "widgets/editor/agent_edits.h"
#include "widgets/editor/pointer_role.h"
#include "widgets/editor/tools.h"
#include "widgets/viewport/viewport.h"

#include <QApplication>

namespace volery {

namespace {

using Role = PointerRole::Role;

/// Looks at the flock and plays with it, and draws nothing.
class InteractTool : public Tool {
public:
    using Tool::Tool;

    QStringList hints() const override
    {
        const ViewSettings& view = work.document.view();
        if (work.pointerRole.role() != Role::Nothing) {
            return {work.pointerRole.role() == Role::Lure ? tr("The pointer is a lure")
                                                          : tr("The pointer is a predator"),
                    tr("Click to swap"), tr("Esc to stop")};
        }
        QStringList parts;
        if (view.followAgent)
            parts << tr("Following agent %1").arg(*view.followAgent);
        if (heeds(work.document, MarkerKind::Goal))
            parts << tr("Click to move the goal");
        if (work.document.inForce().world.dimensions() == 3 && !view.fromAbove)
            parts << tr("Drag to orbit") << tr("Shift-drag to pan");
        else
            parts << tr("Drag to pan");
        return parts << tr("Scroll to zoom") << tr("Click an agent to see why it moves")
                     << tr("Shift-click to restart there");
    }

    void press(const Pointer& pointer) override { last_ = pointer.pixel; }

    void drag(const Pointer& pointer) override
    {
        isDragging_ = true;
        work.viewport.dragCamera(pointer.pixel - std::exchange(last_, pointer.pixel),
                                 !pointer.holds(Qt::ShiftModifier));
    }

    void drop(const Pointer& /*pointer*/) override { cancel(); }
    bool cancel() override { return std::exchange(isDragging_, false); }

    void click(const Pointer& pointer) override
    {
        work.document.selection().set({});
        if (pointer.holds(Qt::ShiftModifier))
            restartAt(work, work.placeAt(pointer.pixel));
        else if (work.pointerRole.role() != Role::Nothing)
            work.pointerRole.setRole(work.pointerRole.role() == Role::Lure ? Role::Predator
                                                                           : Role::Lure);
        else if (!work.viewport.pickAt(pointer.pixel) && heeds(work.document, MarkerKind::Goal)
                 && work.playback.snapshot())
            placeGoal(work.document, *work.playback.snapshot(), work.camera(), pointer.pixel);
    }

    // By now the agent has moved on, so it is the first click that counts.
    bool doubleClick(const Pointer& pointer) override
    {
        const bool follows = work.document.view().inspectAgent
                          && work.pointerRole.role() == Role::Nothing
                          && !pointer.holds(Qt::ShiftModifier);
        if (follows)
            work.viewport.followPicked(true);
        return follows;
    }

    Qt::CursorShape cursor() const override
    {
        return isDragging_ ? Qt::ClosedHandCursor : Qt::ArrowCursor;
    }
    double slack() const override { return QApplication::startDragDistance(); }

private:
    Vec2 last_;
    bool isDragging_ = false;
};

} // namespace

std::unique_ptr<Tool> makeInteractTool(Workspace& work)
{
    return std::make_unique<InteractTool>(work);
}

} // namespace volery
