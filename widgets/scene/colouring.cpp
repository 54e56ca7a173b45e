#include "widgets/scene/colouring.h"

#include "volery/scenario/palette.h"
#include "widgets/scene/round_numbers.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace volery {

namespace {

std::vector<Colour> scaleThrough(const std::vector<Colour>& anchors)
{
    constexpr int shadesBetween = 32;
    std::vector<Colour> scale;
    for (std::size_t anchor = 1; anchor < anchors.size(); ++anchor) {
        for (int shade = 0; shade < shadesBetween; ++shade)
            scale.push_back(
                mixed(anchors[anchor - 1], anchors[anchor], double(shade) / shadesBetween));
    }
    scale.push_back(anchors.back());
    return scale;
}

} // namespace

Colour colourOf(const Group& group, const SceneStyle& style)
{
    const Colour colour = Colour::parse(colourOf(group));
    return group.colour.empty() ? mixed(colour, Colour{}, style.paletteShade) : colour;
}

Colouring::Colouring(const State& state, ColourBy by, const SceneStyle& style)
    : state_(state)
    , by_(by)
{
    if (by == ColourBy::Group) {
        for (const Group& group : state.scenario->groups)
            colours_.push_back(colourOf(group, style));
    } else if (by == ColourBy::Heading) {
        colours_ = scaleThrough(style.headings);
        range_ = {0, 360};
    } else {
        colours_ = scaleThrough(style.magnitude);
        range_ = enclosingRange();
    }
}

Colour Colouring::operator()(int row) const
{
    if (by_ == ColourBy::Group)
        return colours_[state_.agents.group[row]];
    const double share = (quantity(row) - range_.min) / (range_.max - range_.min);
    return colours_[std::lround(std::clamp(share, 0.0, 1.0) * double(colours_.size() - 1))];
}

double Colouring::quantity(int row) const
{
    const Agents& agents = state_.agents;
    if (by_ == ColourBy::Speed)
        return length(widened(agents.velocity[row]));
    if (by_ == ColourBy::Age)
        return state_.time - agents.birthTime[row];
    const Vec3f heading = agents.heading[row];
    return 180 + std::atan2(-heading.y(), -heading.x()) * (180 / std::numbers::pi);
}

Range Colouring::enclosingRange() const
{
    Range found{std::numeric_limits<double>::infinity(), 0};
    for (int row = 0; row < state_.agents.count; ++row) {
        const double value = quantity(row);
        found = {std::min(found.min, value), std::max(found.max, value)};
    }
    if (found.max <= 0)
        return {0, 1};
    // Coarse ends keep the colours steady from one step to the next.
    const double step = roundStep(found.max / 2.2);
    const double top = roundedUp(found.max, step);
    return {by_ == ColourBy::Age ? 0 : std::min(roundedDown(found.min, step), top - step), top};
}

} // namespace volery
