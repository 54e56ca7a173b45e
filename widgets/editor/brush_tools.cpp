// The tools that follow the pointer wherever it goes.

#include "volery/geometry/shapes/booleans.h"
#include "widgets/document/document.h"
#include "widgets/editor/agent_edits.h"
#include "widgets/editor/layout_edits.h"
#include "widgets/editor/picking.h"
#include "widgets/editor/tools.h"

namespace volery {

namespace {

constexpr double smoothing = 1; ///< How far a stroke may stray from the hand, in pixels.

class BrushTool : public Tool {
public:
    using Tool::Tool;

    void hover(const Pointer& pointer) override
    {
        at_ = roundedTo(pointer.point, finestStep(work.pixel() / 4));
    }

    void press(const Pointer& pointer) override
    {
        BrushTool::hover(pointer);
        trail_ = {at_};
    }

    void drag(const Pointer& pointer) override
    {
        BrushTool::hover(pointer);
        trail_.push_back(at_);
    }

    bool cancel() override { return !std::exchange(trail_, {}).empty(); }

protected:
    const Vec2& at() const { return at_; }
    bool hasTrail() const { return trail_.size() > 1; }
    Line stroke(double thickness) const
    {
        return {simplified(trail_, smoothing * work.pixel()), thickness};
    }

private:
    Vec2 at_;
    std::vector<Vec2> trail_;
};

class FreehandTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    QStringList hints() const override { return {tr("Drag to draw a wall of any shape")}; }

    void drop(const Pointer& /*pointer*/) override
    {
        addWalls(work.document, {stroke(work.options.thickness)}, tr("Draw Freehand"));
        cancel();
    }

    void paint(Sketch& sketch, bool /*isPointedAt*/) const override
    {
        if (hasTrail())
            sketch.shape(stroke(work.options.thickness));
    }
};

class EraserTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    QStringList hints() const override
    {
        return {tr("Click to delete a wall, marker or zone"), tr("Drag to rub a gap in the walls")};
    }

    void click(const Pointer& /*pointer*/) override
    {
        removeItems(work.document, target());
        cancel();
    }

    void drop(const Pointer& /*pointer*/) override
    {
        rubOut(work.document, stroke(work.options.brush));
        cancel();
    }

    void paint(Sketch& sketch, bool isPointedAt) const override
    {
        if (hasTrail()) {
            sketch.shape(stroke(work.options.brush), Sketch::Tone::Refused);
        } else if (isPointedAt) {
            sketch.pieces(piecesOf(work.document.inForce(), target()), Sketch::Tone::Refused);
            sketch.shape(Circle{at(), work.options.brush / 2}, Sketch::Tone::Faint);
        }
    }

private:
    Selection::Items target() const
    {
        const auto hit = itemAt(work.document.inForce(), {}, at(), work.pixel());
        return hit ? Selection::Items{hit->item} : Selection::Items{};
    }
};

class ReleaseTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    QStringList hints() const override
    {
        return {tr("Click or paint to add agents"),
                tr("+ adds one and - removes one, with any tool")};
    }

    void press(const Pointer& pointer) override
    {
        BrushTool::press(pointer);
        work.document.beginGesture(tr("Release Agents"));
        hasReleased_ = false;
        dab(pointer);
    }

    void drag(const Pointer& pointer) override
    {
        hover(pointer);
        if (length(pointer.point - lastDab_)
            >= std::max(work.options.brush / 2, slack() * work.pixel()))
            dab(pointer);
    }

    void drop(const Pointer& /*pointer*/) override
    {
        BrushTool::cancel();
        work.document.endGesture();
        if (!hasReleased_)
            emit work.document.refused(tr("There is no free space for agents there."));
    }

    void click(const Pointer& pointer) override { drop(pointer); }

    bool cancel() override
    {
        const bool wasPainting = BrushTool::cancel();
        if (wasPainting)
            work.document.cancelGesture();
        return wasPainting;
    }

    void paint(Sketch& sketch, bool isPointedAt) const override
    {
        if (isPointedAt)
            sketch.shape(Circle{at(), work.options.brush / 2}, Sketch::Tone::Faint);
    }

private:
    void dab(const Pointer& pointer)
    {
        lastDab_ = pointer.point;
        if (const Vec3 place = work.placeAt(pointer.pixel); isFreeFor(work, place)) {
            releaseAgents(work, place, work.options.brush / 2, work.options.agentsPerDab);
            hasReleased_ = true;
        }
    }

    Vec2 lastDab_;
    bool hasReleased_ = false;
};

} // namespace

std::unique_ptr<Tool> makeFreehandTool(Workspace& work)
{
    return std::make_unique<FreehandTool>(work);
}

std::unique_ptr<Tool> makeEraserTool(Workspace& work)
{
    return std::make_unique<EraserTool>(work);
}

std::unique_ptr<Tool> makeReleaseTool(Workspace& work)
{
    return std::make_unique<ReleaseTool>(work);
}

} // namespace volery
