#include "volery/geometry/shapes/transform.h"
#include "widgets/document/document.h"
#include "widgets/editor/handles.h"
#include "widgets/editor/layout_edits.h"
#include "widgets/editor/picking.h"
#include "widgets/editor/reshaping.h"
#include "widgets/editor/tools.h"

namespace volery {

namespace {

using Kind = Handle::Kind;

constexpr double handleReach = 7; ///< Pixels.

Sketch::Knob knobOf(Kind kind)
{
    switch (kind) {
    case Kind::Scale:
        return Sketch::Knob::Square;
    case Kind::NewVertex:
    case Kind::Opening:
        return Sketch::Knob::Small;
    case Kind::Jamb:
    case Kind::Radius:
        return Sketch::Knob::Diamond;
    default:
        return Sketch::Knob::Round;
    }
}

bool isSame(const std::optional<Handle>& one, const Handle& other)
{
    return one && one->kind == other.kind && one->shown == other.shown;
}

/// The corner that snaps when the pieces are moved: the one nearest to where they were grasped.
Vec2 cornerNear(const Pieces& pieces, const Vec2& point)
{
    std::optional<Vec2> nearest;
    for (const Piece& piece : pieces) {
        for (const Chain& chain : chainsOf(piece.shape)) {
            for (const Vec2& corner : chain.points)
                nearest = !nearest || length(corner - point) < length(*nearest - point) ? corner
                                                                                        : *nearest;
        }
    }
    return nearest.value_or(point);
}

class SelectTool : public Tool {
public:
    using Tool::Tool;

    QStringList hints() const override
    {
        if (handle_ && handle_->kind == Kind::Scale)
            return {tr("Drag to resize"), tr("Shift keeps the proportions"),
                    tr("Alt from the centre")};
        if (handle_ && handle_->kind == Kind::Turn)
            return {tr("Drag to rotate"), tr("Shift for steps of 15°")};
        if (handle_ && handle_->kind == Kind::Vertex)
            return {tr("Drag to move this corner"), tr("Double-click to delete it")};
        if (handle_ && handle_->kind != Kind::Radius) {
            return {handle_->kind == Kind::NewVertex ? tr("Drag to add a corner")
                    : handle_->kind == Kind::Jamb    ? tr("Drag to widen or narrow the opening")
                                                     : tr("Drag to slide the opening along")};
        }
        if (selected().empty())
            return {tr("Click or drag a band to select"), tr("Shift adds to the selection")};
        return {tr("Drag to move"), tr("Arrows nudge"), tr("Double-click a side to add a corner"),
                tr("Exact values are under Scene")};
    }

    void hover(const Pointer& pointer) override
    {
        handle_.reset();
        double reach = handleReach * work.pixel();
        for (const Handle& handle : handles(pieces()).all) {
            if (const double distance = length(handle.shown - pointer.point); distance <= reach) {
                reach = distance;
                handle_ = handle;
            }
        }
        const auto hit
            = handle_ ? std::nullopt
                      : itemAt(work.document.inForce(), selected(), pointer.point, work.pixel());
        item_ = hit ? std::optional(hit->item) : std::nullopt;
        // A zone may cover the whole world, so a drag within one that is not selected draws a
        // selection box.
        isGripped_ = hit && (!hit->isWithinArea || selected().contains(hit->item));
    }

    void press(const Pointer& pointer) override
    {
        hover(pointer);
        from_ = pointer.point;
        vertex_.reset();
        before_ = selected();
        if (isGripped_ && !selected().contains(*item_))
            select({*item_}, pointer);
    }

    void click(const Pointer& pointer) override
    {
        if (handle_) {
            vertex_ = handle_->kind == Kind::Vertex ? handle_ : std::nullopt;
        } else if (item_ && pointer.holds(Qt::ShiftModifier) && before_.erase(*item_) > 0) {
            work.document.selection().set(before_);
        } else {
            select(item_ ? Selection::Items{*item_} : Selection::Items{}, pointer);
        }
    }

    void drag(const Pointer& pointer) override
    {
        if (!handle_ && !isGripped_) {
            band_ = Box::between(from_, pointer.point);
            return;
        }
        if (!reshaping_) {
            reshaping_.emplace(work.document, gestureText());
            grip_ = handle_ ? handle_->point : cornerNear(reshaping_->original(), from_);
        }
        if (reshaping_->original().empty())
            return; // An event has removed it.
        Pointer shifted = pointer;
        shifted.point = grip_ + (pointer.point - from_);
        const Pulled result = handle_ ? pull(shifted) : move(shifted);
        dimensions_ = result.dimensions;
        reshaping_->propose(result.pieces);
    }

    void drop(const Pointer& pointer) override
    {
        if (band_)
            select(itemsIn(work.document.inForce(), *band_, work.pixel()), pointer);
        if (reshaping_)
            reshaping_->finish();
        cancel();
    }

    bool doubleClick(const Pointer& pointer) override
    {
        hover(pointer);
        const Pieces chosen = pieces();
        if (chosen.size() != 1 || pointer.holds(Qt::ShiftModifier))
            return false;
        if (handle_ && handle_->kind == Kind::Vertex) {
            vertex_ = handle_;
            return erase();
        }
        const auto added
            = newVertexAt(chosen.front().shape, pointer.point, handleReach * work.pixel());
        if (added) {
            const Vec2 place
                = snapped(added->point, {}, {}, work.pixel(), work.document.inForce(), {}).point;
            reshape(work.document, pulled(chosen, *added, {place}).pieces, tr("Add Corner"));
        }
        return added.has_value();
    }

    bool erase() override
    {
        const Pieces chosen = pieces();
        const std::optional<Handle> vertex = std::exchange(vertex_, std::nullopt);
        // The shape may have changed since its corner was clicked on.
        const std::vector<Handle> all = handles(chosen).all;
        const auto found
            = std::ranges::find_if(all, [&](const Handle& each) { return isSame(vertex, each); });
        if (found == all.end())
            return false;
        if (const std::optional<Shape> rest = withoutVertex(chosen.front().shape, *found))
            reshape(work.document, {{chosen.front().item, *rest}}, tr("Delete Corner"));
        else
            emit work.document.refused(tr("The shape needs all the corners that it has left."));
        return true;
    }

    bool cancel() override
    {
        const bool wasBusy = band_ || reshaping_ || vertex_;
        band_.reset();
        reshaping_.reset();
        vertex_.reset();
        return wasBusy;
    }

    void paint(Sketch& sketch, bool isPointedAt) const override
    {
        if (isPointedAt && item_ && !band_ && !selected().contains(*item_))
            sketch.pieces(piecesOf(work.document.inForce(), {*item_}), Sketch::Tone::Faint);
        if (reshaping_) {
            sketch.pieces(reshaping_->proposed(),
                          reshaping_->isSound() ? Sketch::Tone::Usual : Sketch::Tone::Refused);
            return;
        }
        paintHandles(sketch);
        if (band_)
            sketch.shape(Rectangle{band_->middle(), band_->size()}, Sketch::Tone::Faint);
    }

    bool paintsSelection() const override { return reshaping_.has_value(); }
    QString dimensions() const override { return reshaping_ ? dimensions_ : QString(); }

    Qt::CursorShape cursor() const override
    {
        if (!handle_)
            return isGripped_ ? Qt::SizeAllCursor : Qt::ArrowCursor;
        if (handle_->kind != Kind::Scale)
            return Qt::PointingHandCursor;
        const double slant = handle_->side.x() * handle_->side.y();
        return slant > 0              ? Qt::SizeBDiagCursor
             : slant < 0              ? Qt::SizeFDiagCursor
             : handle_->side.x() != 0 ? Qt::SizeHorCursor
                                      : Qt::SizeVerCursor;
    }

private:
    const Selection::Items& selected() const { return work.document.selection().items(); }
    Pieces pieces() const { return piecesOf(work.document.inForce(), selected()); }

    Handles handles(const Pieces& chosen) const
    {
        const Camera& camera = work.camera();
        return handlesOf(chosen,
                         Box::between(flat(camera.toWorld({})), flat(camera.toWorld(camera.size))),
                         work.pixel());
    }

    void select(Selection::Items items, const Pointer& pointer)
    {
        if (pointer.holds(Qt::ShiftModifier))
            items.insert(selected().begin(), selected().end());
        work.document.selection().set(std::move(items));
    }

    QString gestureText() const
    {
        const bool isRegion = !selected().empty() && selected().rbegin()->kind == ItemKind::Group;
        const QString verb = !handle_                    ? tr("Move")
                           : handle_->kind == Kind::Turn ? tr("Rotate")
                           : handle_->kind == Kind::Scale || handle_->kind == Kind::Radius
                               ? tr("Resize")
                               : tr("Reshape");
        return verb + ' ' + (isRegion ? tr("Start Region") : nounFor(selected()));
    }

    Pulled move(const Pointer& pointer)
    {
        const Vec2 offset = work.snap(pointer, grip_, selected()) - grip_;
        const bool isFree
            = !work.snapMark && !work.snapsFor(pointer).toGrid && !work.snapsFor(pointer).toAngles;
        const Vec2 shift = isFree ? roundedTo(offset, finestStep(work.pixel())) : offset;
        Pulled result{reshaping_->original(), tr("by %1").arg(pointText(shift))};
        for (Piece& piece : result.pieces)
            piece.shape = moved(piece.shape, shift);
        return result;
    }

    Pulled pull(const Pointer& pointer)
    {
        const Snaps snaps = work.snapsFor(pointer);
        Pull request{pointer.point, stepOf(snaps, work.pixel()), snaps.toAngles ? snappedAngle : 1,
                     pointer.holds(Qt::ShiftModifier), pointer.holds(Qt::AltModifier)};
        if (handle_->kind == Kind::Vertex || handle_->kind == Kind::NewVertex) {
            const std::vector<Vec2> points
                = chainsOf(reshaping_->original().front().shape)[handle_->chain].points;
            request.to = work.snap(pointer, points[handle_->index > 0 ? handle_->index - 1 : 1],
                                   selected());
        } else if (handle_->kind == Kind::Scale || handle_->kind == Kind::Opening) {
            request.to = work.snap(pointer, {}, selected());
        }
        return pulled(reshaping_->original(), *handle_, request);
    }

    void paintHandles(Sketch& sketch) const
    {
        const auto [frame, all] = handles(pieces());
        for (std::size_t side = 0; side < frame.size(); ++side)
            sketch.line(frame[side], frame[(side + 1) % frame.size()], Sketch::Tone::Faint);
        for (const Handle& handle : all) {
            if (handle.kind == Kind::Turn)
                sketch.line((frame[2] + frame[3]) / 2.0, handle.shown, Sketch::Tone::Faint);
        }
        for (const Handle& handle : all)
            sketch.knob(handle.shown, knobOf(handle.kind),
                        isSame(handle_, handle) || isSame(vertex_, handle));
    }

    // What is under the pointer, or was when it was pressed.
    std::optional<Handle> handle_;
    std::optional<ItemReference> item_;
    bool isGripped_ = false;

    std::optional<Handle> vertex_; ///< Clicked on, for Delete.
    Selection::Items before_;      ///< The selection before the press.
    Vec2 from_;
    Vec2 grip_; ///< The point of the shape that follows the pointer.
    std::optional<Box> band_;
    std::optional<Reshaping> reshaping_;
    QString dimensions_;
};

} // namespace

std::unique_ptr<Tool> makeSelectTool(Workspace& work)
{
    return std::make_unique<SelectTool>(work);
}

} // namespace volery
