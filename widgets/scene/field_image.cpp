#include "widgets/scene/field_image.h"

#include "widgets/scene/colouring.h"

#include <algorithm>

namespace volery {

namespace {

constexpr int levels = 1024;
constexpr int largestImage = 8192;
constexpr int apron = 2; ///< Texels beyond the picture, for smoothing at its edge.

/// The share of red, green and blue that is left. Ink takes from the paper's light, and a glow from
/// the ground's darkness. So colonies mix by multiplying, in any order.
using Filter = Vec3f;

Vec3 channelsOf(Colour colour, const SceneStyle& style)
{
    const Vec3 light = Vec3{{double(colour.red), double(colour.green), double(colour.blue)}} / 255;
    return style.glows ? Vec3{1, 1, 1} - light : light;
}

/// Turns filters into the colours that they leave of the ground.
class Compositor {
public:
    explicit Compositor(const SceneStyle& style)
        : base_(style.glows ? 255.5F : 0.5F)
        , gain_(rounded(channelsOf(style.fieldGround, style) * (style.glows ? -255.0 : 255.0)))
    {
    }

    Colour through(const Filter& filter) const
    {
        const auto channel = [&](int axis) {
            return static_cast<std::uint8_t>(base_ + gain_[axis] * filter[axis]);
        };
        return {channel(0), channel(1), channel(2)};
    }

private:
    float base_;
    Vec3f gain_;
};

/// From none to the top of the scale. One layer of it gives `colour`; a thinner one is a deeper
/// shade of a glow and a paler one of ink, and several run to white or to black.
std::vector<Filter> filtersOf(Colour colour, const SceneStyle& style)
{
    constexpr double mostLayers = 3.6;
    const Vec3 left = channelsOf(colour, style);
    Vec3 density
        = Vec3::of([&](int axis) { return -std::log(std::clamp(left[axis], 0.05, 0.88)); });
    // A colour close to the ground's would never show.
    density = density * std::max(1.0, 1.3 / std::ranges::max(density.components));

    std::vector<Filter> filters(levels);
    for (int level = 0; level < levels; ++level) {
        const double share = double(level) / (levels - 1);
        const double layers = mostLayers * share * (0.75 + 0.25 * share);
        filters[level]
            = rounded(Vec3::of([&](int axis) { return std::exp(-layers * density[axis]); }));
    }
    return filters;
}

/// The texels along one axis: `count` of them from cell `first` on, each `stride` of the `cells`.
struct Window {
    int cells = 0;
    int first = 0;
    int stride = 1;
    int count = 0;

    Window(int cellCount, const Range& sharesInView, double pixelsAcross)
        : cells(cellCount)
    {
        const auto cellAt = [&](double share) { return int(std::clamp(share, 0.0, 1.0) * cells); };
        const int inView = cellAt(sharesInView.max) - cellAt(sharesInView.min);
        stride = std::max(int(std::min(cells / pixelsAcross, double(cells))),
                          inView / (largestImage - 4 * apron) + 1);
        first = std::max(cellAt(sharesInView.min) / stride - apron, 0) * stride;
        const int end = std::min(cellAt(sharesInView.max) + (apron + 1) * stride, cells);
        count = (end - first + stride - 1) / stride;
    }

    /// Where a texel begins, as a share of the world. The last may reach beyond it.
    double shareAt(int texel) const { return double(first + texel * stride) / cells; }

    /// The cells under a texel, in a grid of `ownCells`, which may be coarser.
    std::pair<int, int> cellsUnder(int texel, int ownCells) const
    {
        const auto own
            = [&](int at) { return int(std::int64_t{first + at * stride} * ownCells / cells); };
        return {own(texel), std::clamp(own(texel + 1), own(texel) + 1, ownCells)};
    }
};

/// What one field contributes to the image.
class FieldTint {
public:
    FieldTint(const Field& field, std::vector<Filter> filters, double top, const Window& across)
        : field_(field)
        , filters_(std::move(filters))
        , levelsPerUnit_(float((levels - 1) / top))
    {
        for (int texel = 0; texel < across.count; ++texel)
            spans_.push_back(across.cellsUnder(texel, field.columns));
    }

    void applyTo(std::vector<Filter>& line, const std::pair<int, int>& rows) const
    {
        for (std::size_t texel = 0; texel < line.size(); ++texel) {
            const auto [begin, end] = spans_[texel];
            float sum = 0;
            for (int row = rows.first; row < rows.second; ++row) {
                const float* values = field_.values.data() + std::size_t(row) * field_.columns;
                for (int column = begin; column < end; ++column)
                    sum += values[column];
            }
            const float mean = sum / float((end - begin) * (rows.second - rows.first));
            const float level = std::min(mean * levelsPerUnit_ + 0.5F, float(levels - 1));
            if (level >= 1) {
                const Filter& filter = filters_[int(level)];
                line[texel]
                    = Filter::of([&](int axis) { return line[texel][axis] * filter[axis]; });
            }
        }
    }

    int rows() const { return field_.rows; }

private:
    const Field& field_;
    std::vector<Filter> filters_;
    float levelsPerUnit_;
    std::vector<std::pair<int, int>> spans_;
};

Image composited(const std::vector<FieldTint>& tints, const Window& across, const Window& along,
                 const Compositor& compositor)
{
    Image image{across.count, along.count};
    image.pixels.resize(std::size_t(across.count) * along.count);
    std::vector<Filter> line;
    for (int row = 0; row < along.count; ++row) {
        line.assign(across.count, {1, 1, 1});
        for (const FieldTint& tint : tints)
            tint.applyTo(line, along.cellsUnder(row, tint.rows()));
        std::ranges::transform(line, image.pixels.begin() + std::ptrdiff_t{row} * across.count,
                               [&](const Filter& filter) { return compositor.through(filter); });
    }
    return image;
}

LegendEntry legendOf(std::string label, const std::vector<Filter>& filters, double top,
                     const Compositor& compositor)
{
    constexpr int shades = 32;
    LegendEntry entry{LegendEntry::Kind::Scale, std::move(label), {}, 0, top, true};
    for (int shade = 0; shade < shades; ++shade)
        entry.colours.push_back(compositor.through(filters[shade * (levels - 1) / (shades - 1)]));
    return entry;
}

} // namespace

std::vector<const Field*> fieldsShown(const State& state, const ViewSettings& view)
{
    std::vector<const Field*> shown;
    if (!view.showFields || (state.agents.dimensions == 3 && !view.fromAbove))
        return shown;
    for (const Field& field : state.fields) {
        if (field.name == state.fields.front().name)
            shown.push_back(&field);
    }
    return shown;
}

FieldImage imageOf(const std::vector<const Field*>& fields, double top, const Scenario& scenario,
                   const Camera& camera, double pixelRatio, const SceneStyle& style)
{
    const Vec3& size = scenario.world.size;
    const Vec3 low = camera.toWorld({{0, camera.size.y()}});
    const Vec3 high = camera.toWorld({{camera.size.x(), 0}});
    const auto windowOn = [&](int axis, int cells) {
        return Window(cells, {low[axis] / size[axis], high[axis] / size[axis]},
                      size[axis] * camera.scale * pixelRatio);
    };
    const Window across = windowOn(0, std::ranges::max(fields, {}, &Field::columns)->columns);
    const Window along = windowOn(1, std::ranges::max(fields, {}, &Field::rows)->rows);

    const Vec2 first{{across.shareAt(0) * size.x(), along.shareAt(0) * size.y()}};
    const Vec2 last{
        {across.shareAt(across.count) * size.x(), along.shareAt(along.count) * size.y()}};
    FieldImage result{.area = {first, last}};
    const Compositor compositor(style);
    std::vector<FieldTint> tints;
    for (const Field* field : fields) {
        const auto owner = std::ranges::find(scenario.groups, field->groupId, &Group::id);
        const Group& group = owner == scenario.groups.end() ? scenario.groups.front() : *owner;
        std::vector<Filter> filters = filtersOf(colourOf(group, style), style);
        result.legend.push_back(
            legendOf(fields.size() > 1 ? group.name + ' ' + field->name : field->name, filters, top,
                     compositor));
        tints.emplace_back(*field, std::move(filters), top, across);
    }
    result.image = composited(tints, across, along, compositor);
    return result;
}

} // namespace volery
