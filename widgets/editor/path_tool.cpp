#include "volery/geometry/shapes/outline.h"
#include "widgets/document/document.h"
#include "widgets/editor/handles.h"
#include "widgets/editor/tools.h"

namespace volery {

namespace {

constexpr double closingReach = 9; ///< Pixels.

/// Draws a polygon or a line, corner by corner.
class PathTool : public Tool {
public:
    PathTool(Workspace& workspace, bool isPolygon, Deliver deliver)
        : Tool(workspace)
        , isPolygon_(isPolygon)
        , deliver_(std::move(deliver))
    {
    }

    QStringList hints() const override
    {
        if (points_.empty())
            return {isPolygon_ ? tr("Click at each corner")
                               : tr("Drag for a straight wall, or click at each corner"),
                    tr("Shift for steps of 15°"), tr("Ctrl not to snap")};
        return {tr("Double-click or Enter to finish"), tr("Click the first corner to close"),
                tr("Backspace takes one back")};
    }

    void hover(const Pointer& pointer) override
    {
        closes_ = points_.size() > 2
               && length(pointer.point - points_.front()) < closingReach * work.pixel();
        next_ = closes_ ? points_.front()
                        : work.snap(pointer,
                                    points_.empty() ? std::nullopt : std::optional(points_.back()));
    }

    void press(const Pointer& pointer) override
    {
        hover(pointer);
        isFirstStroke_ = points_.empty();
        if (!isFirstStroke_)
            return;
        points_.push_back(next_);
        work.document.selection().set({}); // Or one Backspace too many would delete the last wall.
    }

    void drag(const Pointer& pointer) override { hover(pointer); }

    void drop(const Pointer& pointer) override
    {
        click(pointer);
        if (isFirstStroke_ && !isPolygon_ && points_.size() > 1)
            finish();
    }

    void click(const Pointer& /*pointer*/) override
    {
        if (closes_)
            complete(true);
        else if (!points_.empty() && length(next_ - points_.back()) > slack() * work.pixel())
            points_.push_back(next_);
    }

    // Two quick clicks at corners that are close together are not the end.
    bool doubleClick(const Pointer& /*pointer*/) override { return points_.size() > 1 && finish(); }

    bool finish() override
    {
        if (points_.empty())
            return false;
        if (points_.size() < (isPolygon_ ? 3 : 2))
            emit work.document.refused(isPolygon_ ? tr("A polygon needs at least three corners.")
                                                  : tr("A line needs at least two points."));
        else
            complete(false);
        return true;
    }

    bool erase() override
    {
        if (points_.empty())
            return false;
        points_.pop_back();
        closes_ = false;
        return true;
    }

    bool cancel() override
    {
        closes_ = false;
        return !std::exchange(points_, {}).empty();
    }

    void paint(Sketch& sketch, bool isPointedAt) const override
    {
        if (points_.empty())
            return;
        std::vector<Vec2> points = points_;
        if (isPointedAt && !closes_ && next_ != points.back())
            points.push_back(next_);
        if (isPolygon_ && points.size() > 2)
            sketch.shape(Polygon{points},
                         fault(Polygon{points}) ? Sketch::Tone::Refused : Sketch::Tone::Usual);
        else if (points.size() > 1)
            sketch.shape(Line{points, isPolygon_ ? 0 : work.options.thickness, closes_});
        for (const Vec2& point : points_)
            sketch.knob(point, Sketch::Knob::Round, closes_ && &point == &points_.front());
    }

    QString dimensions() const override
    {
        return points_.empty() ? QString() : wayText(next_ - points_.back());
    }

private:
    void complete(bool closed)
    {
        const Shape shape
            = isPolygon_ ? Shape(Polygon{points_}) : Line{points_, work.options.thickness, closed};
        cancel();
        deliver_(shape);
    }

    bool isPolygon_;
    Deliver deliver_;
    std::vector<Vec2> points_;
    Vec2 next_;
    bool closes_ = false;
    bool isFirstStroke_ = false;
};

} // namespace

std::unique_ptr<Tool> makePathTool(Workspace& work, bool isPolygon, Deliver deliver)
{
    return std::make_unique<PathTool>(work, isPolygon, std::move(deliver));
}

} // namespace volery
