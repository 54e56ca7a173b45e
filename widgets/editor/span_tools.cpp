// The tools whose gesture is one drag from a point to another.

#include "volery/geometry/shapes/transform.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/document/markers.h"
#include "widgets/editor/handles.h"
#include "widgets/editor/layout_edits.h"
#include "widgets/editor/tools.h"

namespace volery {

namespace {

class SpanTool : public Tool {
public:
    using Tool::Tool;

    void hover(const Pointer& pointer) override
    {
        from_ = to_ = work.snap(pointer);
        modifiers_ = pointer.modifiers;
    }

    void press(const Pointer& pointer) override { hover(pointer); }

    void drag(const Pointer& pointer) override
    {
        to_ = work.snap(pointer, isStroke() ? std::optional(from_) : std::nullopt);
        modifiers_ = pointer.modifiers;
        isDragging_ = true;
    }

    void drop(const Pointer& /*pointer*/) override
    {
        if (const std::vector<Shape> drawn = shapes(); !drawn.empty())
            deliver(drawn);
        else
            emit work.document.refused(
                isStroke() ? tr("Its two ends are on the same point, so nothing was drawn.")
                           : tr("It has no width or no height, so nothing was drawn. The line tool "
                                "draws thin walls."));
        cancel();
    }

    bool cancel() override { return std::exchange(isDragging_, false); }

    void paint(Sketch& sketch, bool isPointedAt) const override
    {
        if (!isDragging_ && !isPointedAt)
            return;
        Pieces pieces;
        for (Shape& shape : shapes())
            pieces.push_back({{ItemKind::Wall}, std::move(shape)});
        sketch.pieces(pieces, isDragging_ ? Sketch::Tone::Usual : Sketch::Tone::Faint);
    }

    QString dimensions() const override
    {
        return !isDragging_ ? QString() : isStroke() ? wayText(way()) : sizeText(box().size());
    }

protected:
    /// Whether the drag is a line and not the diagonal of a box.
    virtual bool isStroke() const { return false; }

    /// What a drop would draw; before a drag, what a click would.
    virtual std::vector<Shape> shapes() const = 0;
    virtual void deliver(const std::vector<Shape>& drawn) = 0;

    bool isDragging() const { return isDragging_; }
    const Vec2& from() const { return from_; }
    const Vec2& to() const { return to_; }
    Vec2 way() const { return to_ - from_; }

    /// Shift makes it square, and Alt spreads it from its centre.
    Box box() const
    {
        Vec2 corner = to_;
        if (modifiers_.testFlag(Qt::ShiftModifier))
            corner = from_ + Vec2::of([&](int axis) {
                         return std::copysign(magnitude(way()), way()[axis]);
                     });
        return Box::between(modifiers_.testFlag(Qt::AltModifier) ? from_ * 2.0 - corner : from_,
                            corner);
    }

    bool spansArea() const { return isDragging_ && box().size().x() > 0 && box().size().y() > 0; }

private:
    Vec2 from_;
    Vec2 to_;
    Qt::KeyboardModifiers modifiers_;
    bool isDragging_ = false;
};

class BoxTool : public SpanTool {
public:
    BoxTool(Workspace& workspace, AreaShape shape, Deliver deliver)
        : SpanTool(workspace)
        , shape_(shape)
        , deliver_(std::move(deliver))
    {
    }

    QStringList hints() const override
    {
        const bool isRound = shape_ == AreaShape::Ellipse;
        return {isRound ? tr("Drag to draw an ellipse") : tr("Drag to draw a rectangle"),
                isRound ? tr("Shift for a circle") : tr("Shift for a square"),
                tr("Alt from the centre"), tr("Ctrl not to snap")};
    }

private:
    std::vector<Shape> shapes() const override
    {
        if (!spansArea())
            return {};
        const Box span = box();
        const auto tidy = [&](const Vec2& exact) {
            return Vec2::of([&](int axis) { return tidied(exact[axis], magnitude(span)); });
        };
        const Vec2 centre = tidy(span.middle());
        const Vec2 size = tidy(span.size());
        if (shape_ == AreaShape::Rectangle)
            return {Rectangle{centre, size}};
        return {size.x() == size.y() ? Shape(Circle{centre, size.x() / 2}) : Ellipse{centre, size}};
    }

    void deliver(const std::vector<Shape>& drawn) override { deliver_(drawn.front()); }

    AreaShape shape_;
    Deliver deliver_;
};

class DoorwayTool : public SpanTool {
public:
    using SpanTool::SpanTool;

    QStringList hints() const override
    {
        return {tr("Drag from one end of the wall to the other"), tr("Shift for steps of 15°"),
                tr("Ctrl not to snap")};
    }

private:
    bool isStroke() const override { return true; }

    // A wall that is too short for the opening gets a smaller one.
    std::vector<Shape> shapes() const override
    {
        if (!isDragging() || from() == to())
            return {};
        const ToolOptions& options = work.options;
        const double whole = length(way());
        const bool fits = options.opening + options.thickness < whole;
        return {Doorway{{from(), to()},
                        options.thickness,
                        fits ? options.opening : roundedTo(whole / 2, finestStep(whole / 20))}};
    }

    void deliver(const std::vector<Shape>& drawn) override
    {
        addWalls(work.document, drawn, tr("Draw Doorway"), "door");
    }
};

class StampTool : public SpanTool {
public:
    using SpanTool::SpanTool;

    QStringList hints() const override
    {
        return {tr("Click to stamp, or drag to choose its size"), tr("Shift for a square"),
                tr("Alt from the centre")};
    }

    void click(const Pointer& pointer) override { drop(pointer); }

private:
    std::vector<Shape> shapes() const override
    {
        if (isDragging() && !spansArea())
            return {};
        return wallsOf(work.options.stamp, isDragging() ? box() : usualBox(),
                       work.options.thickness);
    }

    void deliver(const std::vector<Shape>& drawn) override
    {
        addWalls(work.document, drawn, tr("Stamp"));
    }

    Box usualBox() const
    {
        const World& world = work.document.inForce().world;
        const Stamp stamp = work.options.stamp.stamp;
        if (stamp == Stamp::Border)
            return Box{{}, flat(world.size)}.padded(-work.options.thickness / 2);
        const double reach = shortestSide(world) * (stamp >= Stamp::Pillars ? 0.375 : 0.2);
        return Box::around(from(), roundedTo(reach, finestStep(reach / 20)));
    }
};

class MarkerTool : public SpanTool {
public:
    using SpanTool::SpanTool;

    QStringList hints() const override
    {
        return {tr("Click to place a marker, or drag to give it a radius"),
                tr("A, O, G and F place one with any tool")};
    }

    void click(const Pointer& pointer) override { drop(pointer); }

    QString dimensions() const override
    {
        return isDragging() ? tr("radius %1").arg(numberText(marker().radius, 6)) : QString();
    }

private:
    Marker marker() const
    {
        const double height = work.placeAt(work.camera().toScreen(from())).z();
        Marker result = markerFor(work.document, work.options.marker, lifted(from(), height));
        if (isDragging())
            result.radius = roundedTo(length(way()), work.step());
        return result;
    }

    std::vector<Shape> shapes() const override { return {Circle{from(), marker().radius}}; }
    void deliver(const std::vector<Shape>& /*drawn*/) override
    {
        addMarker(work.document, marker());
    }
};

} // namespace

std::unique_ptr<Tool> makeBoxTool(Workspace& work, AreaShape shape, Deliver deliver)
{
    return std::make_unique<BoxTool>(work, shape, std::move(deliver));
}

std::unique_ptr<Tool> makeDoorwayTool(Workspace& work)
{
    return std::make_unique<DoorwayTool>(work);
}

std::unique_ptr<Tool> makeStampTool(Workspace& work)
{
    return std::make_unique<StampTool>(work);
}

std::unique_ptr<Tool> makeMarkerTool(Workspace& work)
{
    return std::make_unique<MarkerTool>(work);
}

} // namespace volery
