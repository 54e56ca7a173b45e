#include "widgets/editor/sketch.h"

#include "volery/geometry/shapes/outline.h"
#include "widgets/controls/theme.h"
#include "widgets/scene/layers.h"

namespace volery {

namespace {

// In pixels.
constexpr double rim = 1.5;
constexpr double signRadius = 13;
constexpr double closestDots = 7;

std::vector<Vec2> cornersAround(const Vec2& centre, const Vec2& first)
{
    return {centre + first, centre + perpendicular(first), centre - first,
            centre - perpendicular(first)};
}

} // namespace

Sketch::Sketch(Canvas& canvas, const Camera& camera, const Theme& theme)
    : canvas_(canvas)
    , camera_(camera)
    , style_(theme.scene)
    , accent_(Colour::of(theme.accent.rgb()))
{
}

void Sketch::shape(const Shape& shape, Tone tone)
{
    shapes({&shape}, tone);
}

void Sketch::pieces(const Pieces& pieces, Tone tone)
{
    std::vector<const Shape*> areas;
    for (const auto& [item, shape] : pieces) {
        const auto* circle = item.kind == ItemKind::Marker ? std::get_if<Circle>(&shape) : nullptr;
        if (circle)
            paintCircle(canvas_, camera_.toScreen(circle->centre),
                        std::max(circle->radius * camera_.scale, signRadius), colourOf(tone));
        else if (item.kind != ItemKind::Marker)
            areas.push_back(&shape);
    }
    shapes(areas, tone);
}

void Sketch::line(const Vec2& from, const Vec2& to, Tone tone)
{
    canvas_.stroke(camera_.toScreen(from), camera_.toScreen(to), 0.5, colourOf(tone));
}

void Sketch::knob(const Vec2& at, Knob knob, bool isFilled)
{
    const Vec2 centre = camera_.toScreen(at);
    const Colour inside = isFilled ? accent_ : style_.glows ? style_.ground : Colour::of(0xffffff);
    if (knob == Knob::Small) {
        canvas_.stroke(centre, centre, 3.5, style_.ground);
        canvas_.stroke(centre, centre, isFilled ? 3.5 : 2.25, accent_);
    } else if (knob == Knob::Round) {
        canvas_.stroke(centre, centre, 4.75, accent_);
        canvas_.stroke(centre, centre, 4.75 - rim, inside);
    } else {
        const std::vector<Vec2> corners
            = cornersAround(centre, knob == Knob::Square ? Vec2{3.25, 3.25} : Vec2{5, 0});
        canvas_.facet(corners, inside);
        canvas_.outline(corners, rim / 2, accent_);
    }
}

void Sketch::snapMark(const Vec2& at)
{
    paintCircle(canvas_, camera_.toScreen(at), 7, style_.lure);
}

void Sketch::grid(double spacing)
{
    while (spacing * camera_.scale < closestDots)
        spacing *= 5;
    const Vec3 corner = camera_.toWorld({{0, camera_.size.y()}});
    const Vec2 first = Vec2::of([&](int axis) { return std::ceil(corner[axis] / spacing); });
    const Vec2 counts = camera_.size / (spacing * camera_.scale);
    const Colour colour = mixed(style_.ground, style_.wall, 0.85);
    for (int column = 0; column <= int(counts.x()); ++column) {
        for (int row = 0; row <= int(counts.y()); ++row) {
            const Vec2 dot
                = camera_.toScreen((first + Vec2{double(column), double(row)}) * spacing);
            canvas_.box({dot, dot}, colour);
        }
    }
}

Colour Sketch::colourOf(Tone tone) const
{
    return tone == Tone::Refused ? style_.danger
         : tone == Tone::Faint   ? mixed(style_.ground, accent_, 0.6)
                                 : accent_;
}

// Each kind of drawing in turn, so that any number of shapes takes a few draw calls.
void Sketch::shapes(const std::vector<const Shape*>& shapes, Tone tone)
{
    const Colour colour = colourOf(tone);
    std::vector<Ring> edges;
    std::vector<Capsule> strokes;
    for (const Shape* shape : shapes) {
        std::vector<Ring> area = rings(*shape, curveTolerance / camera_.scale);
        for (Ring& ring : area)
            std::ranges::transform(ring, ring.begin(),
                                   [&](const Vec2& point) { return camera_.toScreen(point); });
        canvas_.fill(area, colour.withOpacity(0.16));
        std::ranges::move(area, std::back_inserter(edges));
        for (const auto& [from, to, radius] : capsules(*shape))
            strokes.push_back({camera_.toScreen(from), camera_.toScreen(to),
                               std::max(radius * camera_.scale, 1.0)});
    }
    for (const Ring& ring : edges)
        canvas_.outline(ring, rim / 2, colour);
    for (const auto& [from, to, radius] : strokes)
        canvas_.stroke(from, to, radius, colour);
    for (const auto& [from, to, radius] : strokes) {
        if (radius > 2 * rim)
            canvas_.stroke(from, to, radius - rim, mixed(style_.ground, colour, 0.45));
    }
}

} // namespace volery
