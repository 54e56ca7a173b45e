#include "widgets/scene/layers.h"

#include <algorithm>

namespace volery {

namespace {

/// In pixels.
struct Arrow {
    Vec2 tail;
    Vec2 tip;
    double radius = 1;
    double head = 9;
    Colour colour;
    bool isDashed = false;
};

/// Of strokes alone, so that any number of arrows takes one draw call. `rim` widens it all round.
void paintArrow(Canvas& canvas, const Arrow& arrow, double rim, Colour colour)
{
    constexpr double edge = 0.6;
    const Vec2 along = unit(arrow.tip - arrow.tail);
    const Vec2 point = arrow.tip - along * edge;
    const Vec2 neck = point - along * arrow.head;
    const Vec2 side = perpendicular(along) * (0.38 * arrow.head);
    if (arrow.isDashed)
        canvas.dashes(arrow.tail, neck, arrow.radius + rim, colour);
    else if (dot(neck - arrow.tail, along) > 0)
        canvas.stroke(arrow.tail, neck, arrow.radius + rim, colour);

    const int ribs = int(std::ceil(length(side) / (edge + rim) * 0.9));
    for (int rib = -ribs; rib <= ribs; ++rib)
        canvas.stroke(point, neck + side * (double(rib) / ribs), edge + rim, colour);
    canvas.stroke(neck - side, neck + side, edge + rim, colour);
}

/// Paints one agent's arrows. The rules start at the agent. The limits go on from the rules' sum,
/// tip to tail, and so end where the result does.
class ArrowPainter {
public:
    /// `weight` is 1 for the inspected agent, and less for one of a crowd.
    ArrowPainter(Canvas& canvas, const Scene& scene, const SteeringBreakdown& breakdown,
                 double weight)
        : canvas_(canvas)
        , scene_(scene)
        , breakdown_(breakdown)
        , weight_(weight)
    {
    }

    void paint()
    {
        const auto seen = scene_.camera.project(breakdown_.position);
        if (!seen)
            return;
        origin_ = seen->pixel;
        const SceneStyle& style = scene_.style;
        gather();

        // A rim keeps them clear of whatever is beneath, and an edge shows yellow on white.
        if (isInspected()) {
            for (const Arrow& arrow : arrows_)
                paintArrow(canvas_, arrow, 1.4, style.ground);
        }
        for (const Arrow& arrow : arrows_) {
            if (isInspected() && !style.glows && !arrow.isDashed)
                paintArrow(canvas_, arrow, 0.5, mixed(arrow.colour, style.highlight, 0.5));
            paintArrow(canvas_, arrow, 0, arrow.colour);
        }
    }

private:
    bool isInspected() const { return weight_ == 1; }

    /// In the order of painting: the broad and the long under the narrow and the short.
    void gather()
    {
        const SceneStyle& style = scene_.style;
        Vec3 reached;
        std::vector<const SteeringBreakdown::Term*> rules;
        for (const SteeringBreakdown::Term& rule : breakdown_.rules) {
            if (isInspected())
                paintGuides(rule, reached);
            reached += rule.vector;
            rules.push_back(&rule);
        }
        for (const SteeringBreakdown::Term& limit : breakdown_.limits) {
            add(reached, limit.vector,
                {.radius = 0.7, .head = 6.5, .colour = style.limit, .isDashed = true});
            reached += limit.vector;
        }

        // Rules that replace the velocity change it from the tip of the present one.
        const Arrow result{.radius = 2.6, .head = 14, .colour = style.result};
        if (breakdown_.steersHeading)
            add({}, breakdown_.velocity, {.radius = 0.7, .head = 7, .colour = style.highlight});
        else
            add({}, breakdown_.change(), result);
        std::ranges::sort(rules, std::greater{},
                          [](const SteeringBreakdown::Term* rule) { return length(rule->vector); });
        for (const SteeringBreakdown::Term* rule : rules)
            add({}, rule->vector, {.radius = 1.2, .head = 9, .colour = style.ink(rule->colour)});
        if (breakdown_.steersHeading)
            add(breakdown_.velocity, breakdown_.change(), result);
    }

    void add(const Vec3& from, const Vec3& vector, Arrow arrow)
    {
        arrow.tail = pixelOf(from);
        arrow.tip = pixelOf(from + vector);
        const double span = length(arrow.tip - arrow.tail);
        if (span < 1.5)
            return;
        arrow.head = std::min(arrow.head * weight_, std::max(0.7 * span, 5 * weight_));
        arrow.radius = std::max(std::min(arrow.radius * weight_, 0.2 * arrow.head), 0.45);
        arrows_.push_back(arrow);
    }

    /// Arrows are not distances, so perspective turns and foreshortens them all alike. Their
    /// pictures then add up as they do.
    Vec2 pixelOf(const Vec3& vector) const
    {
        const Camera& camera = scene_.camera;
        Vec3 across = vector;
        if (camera.hasPerspective) {
            const Vec3 sight = breakdown_.position - camera.eye();
            across -= sight * (dot(vector, camera.back) / dot(sight, camera.back));
        }
        return origin_
             + Vec2{{dot(across, camera.right), -dot(across, camera.up)}}
                   * scene_.frameData.inspection->arrowScale;
    }

    /// A faint copy of the rule on the tip of those before it, and dots for what the limit on the
    /// force has taken off it.
    void paintGuides(const SteeringBreakdown::Term& rule, const Vec3& before) const
    {
        const Colour colour = scene_.style.ink(rule.colour, true);
        if (before != Vec3{} && rule.vector != Vec3{})
            canvas_.stroke(pixelOf(before), pixelOf(before + rule.vector), 0.6,
                           colour.withOpacity(0.6));

        constexpr double pitch = 5;
        constexpr double mostDots = 40;
        const Vec2 tip = pixelOf(rule.vector);
        const Vec2 cut = pixelOf(rule.asked) - tip;
        for (int dot = 1; dot <= std::min(length(cut) / pitch, mostDots); ++dot) {
            const Vec2 at = tip + unit(cut) * (dot * pitch);
            canvas_.stroke(at, at, 1.1, colour);
        }
    }

    Canvas& canvas_;
    const Scene& scene_;
    const SteeringBreakdown& breakdown_;
    double weight_;
    Vec2 origin_;
    std::vector<Arrow> arrows_;
};

} // namespace

void paintArrows(Canvas& canvas, const Scene& scene)
{
    const Inspection* inspection = scene.frameData.inspection.get();
    if (inspection == nullptr || inspection->arrowScale == 0)
        return;
    if (scene.frameData.request.view.showVectors) {
        for (const SteeringBreakdown& breakdown : inspection->crowd)
            ArrowPainter(canvas, scene, breakdown, 0.48).paint();
    }
    if (inspection->agent)
        ArrowPainter(canvas, scene, *inspection->agent, 1).paint();
}

} // namespace volery
