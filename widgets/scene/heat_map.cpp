#include "widgets/scene/heat_map.h"

#include "volery/run/occupancy.h"
#include "volery/scenario/schema.h"

#include <fmt/core.h>

namespace volery {

namespace {

/// The ends of the scale, as multiples of an even spread. It is logarithmic and never changes, so
/// that any two maps can be compared.
constexpr Range heatScale{0.25, 32};

/// Its first stretch fades into the ground, so that the grid and a background show through.
Colour heatColour(double concentration, const std::vector<Colour>& scale)
{
    if (concentration <= heatScale.min)
        return {0, 0, 0, 0};
    const auto stretches = double(scale.size() - 1);
    const double place = stretches * std::log(concentration / heatScale.min)
                       / std::log(heatScale.max / heatScale.min);
    if (place >= stretches)
        return scale.back();
    const auto below = std::size_t(place);
    return mixed(below == 0 ? Colour{0, 0, 0, 0} : scale[below], scale[below + 1],
                 place - double(below));
}

} // namespace

HeatMap heatMapOf(const Occupancy* occupancy, const SceneStyle& style)
{
    HeatMap map;
    map.legend.push_back({.kind = LegendEntry::Kind::Scale,
                          .label = "Time spent",
                          .colours = style.heat,
                          .low = heatScale.min,
                          .high = heatScale.max,
                          .goesHigher = true,
                          .unit = "×"});
    const auto remark = [&](std::string text) {
        map.legend.push_back({.kind = LegendEntry::Kind::Note, .label = std::move(text)});
    };
    remark("1× is an even spread; log scale");
    if (occupancy == nullptr) {
        remark("Fills in as the run plays");
        return map;
    }
    remark(fmt::format("Since step {}", occupancy->firstStep - 1));

    Image image{occupancy->columns, occupancy->rows};
    image.pixels.reserve(occupancy->times.size());
    for (int index = 0; index < std::ssize(occupancy->times); ++index)
        image.pixels.push_back(heatColour(occupancy->concentration(index), style.heat));
    const Vec2 size{{occupancy->cell.x() * image.columns, occupancy->cell.y() * image.rows}};
    map.area = {occupancy->low, occupancy->low + size};
    map.image = std::make_shared<const Image>(std::move(image));
    return map;
}

} // namespace volery
