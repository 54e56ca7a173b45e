#include "widgets/scene/colouring.h"

#include "volery/metrics/neighbour_counts.h"
#include "volery/scenario/palette.h"
#include "widgets/scene/round_numbers.h"

#include <algorithm>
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

Colouring byGroup(const State& state, const SceneStyle& style)
{
    Colouring colouring;
    for (const Group& group : state.scenario->groups)
        colouring.legend.push_back({.label = group.name, .colours = {colourOf(group, style)}});
    colouring.byRow.reserve(state.agents.count);
    for (int row = 0; row < state.agents.count; ++row)
        colouring.byRow.push_back(colouring.legend[state.agents.group[row]].colours.front());
    if (colouring.legend.size() == 1)
        colouring.legend.clear();
    return colouring;
}

Colouring alongScale(const std::vector<double>& values, const LegendEntry& scale)
{
    Colouring colouring{.legend = {scale}};
    colouring.byRow.reserve(values.size());
    for (const double value : values) {
        const double share = std::clamp((value - scale.low) / (scale.high - scale.low), 0.0, 1.0);
        colouring.byRow.push_back(
            scale.colours[std::lround(share * double(scale.colours.size() - 1))]);
    }
    return colouring;
}

double quantityOf(const State& state, int row, ColourBy by)
{
    const Agents& agents = state.agents;
    if (by == ColourBy::Speed)
        return length(widened(agents.velocity[row]));
    if (by == ColourBy::Age)
        return state.time - agents.birthTime[row];
    const Vec3f heading = agents.heading[row];
    return 180 + std::atan2(-heading.y(), -heading.x()) * (180 / std::numbers::pi);
}

/// Round numbers on either side of all `values`.
Range enclosingRange(const std::vector<double>& values, bool fromZero)
{
    const double highest = values.empty() ? 0 : std::ranges::max(values);
    if (highest <= 0)
        return {0, 1};
    const double step = roundStep(highest / 2.2);
    const double top = roundedUp(highest, step);
    return {fromZero ? 0 : std::min(roundedDown(std::ranges::min(values), step), top - step), top};
}

} // namespace

Colour colourOf(const Group& group, const SceneStyle& style)
{
    const Colour colour = Colour::parse(colourOf(group));
    return group.colour.empty() ? mixed(colour, Colour{}, style.paletteShade) : colour;
}

Colouring AgentColours::colour(const State& state, ColourBy by, const SceneStyle& style)
{
    if (by == ColourBy::Group)
        return byGroup(state, style);
    if (by == ColourBy::Cluster)
        return byCluster(state, style);

    const std::vector<double> values = quantities(state, by);
    if (by == ColourBy::Heading)
        return alongScale(
            values, {LegendEntry::Kind::Wheel, "Heading", scaleThrough(style.headings), 0, 360});
    fitRange(values, by);
    const char* label = by == ColourBy::Speed ? "Speed"
                      : by == ColourBy::Age   ? "Age"
                                              : "Neighbours";
    return alongScale(values,
                      {LegendEntry::Kind::Scale, label, scaleThrough(style.magnitude), range_.min,
                       range_.max, by == ColourBy::Neighbours && range_.max >= mostNeighbours});
}

Colouring AgentColours::byCluster(const State& state, const SceneStyle& style)
{
    tree_.build(state.agents, state.scenario->world);
    Colouring colouring{.legend = {{.label = "Clusters", .colours = style.clusters},
                                   {.label = "Alone", .colours = {style.loner}}}};
    colouring.byRow.reserve(state.agents.count);
    for (const int shade :
         clusterShades_.assign(state, tree_, int(style.clusters.size()), workers_))
        colouring.byRow.push_back(shade == ClusterShades::alone ? style.loner
                                                                : style.clusters[shade]);
    return colouring;
}

std::vector<double> AgentColours::quantities(const State& state, ColourBy by)
{
    if (by == ColourBy::Neighbours) {
        const World& world = state.scenario->world;
        tree_.build(state.agents, world);
        const std::vector<int> counts
            = neighbourCounts(tree_, Wrapping(world), linkDistance(state), mostNeighbours, workers_,
                              LineOfSight::in(state));
        return {counts.begin(), counts.end()};
    }
    std::vector<double> values(state.agents.count);
    for (int row = 0; row < state.agents.count; ++row)
        values[row] = quantityOf(state, row, by);
    return values;
}

// A range widens at once, but narrows only when it has grown far too wide. So an extreme that
// hovers about a round number does not make every colour flicker.
void AgentColours::fitRange(const std::vector<double>& values, ColourBy by)
{
    Range needed = enclosingRange(values, by != ColourBy::Speed);
    if (by == ColourBy::Neighbours)
        needed.max = std::min(std::ceil(needed.max), double(mostNeighbours));
    const bool serves = by == rangeIsOf_ && needed.min >= range_.min && needed.max <= range_.max
                     && needed.max - needed.min > 0.45 * (range_.max - range_.min);
    if (!serves)
        range_ = needed;
    rangeIsOf_ = by;
}

} // namespace volery
