#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace volery {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    /// From 0xRRGGBB.
    static constexpr Colour of(std::uint32_t rgb)
    {
        return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                static_cast<std::uint8_t>(rgb)};
    }

    /// From "#rrggbb".
    static Colour parse(std::string_view text);

    Colour withOpacity(double opacity) const
    {
        return {red, green, blue, static_cast<std::uint8_t>(opacity * 255)};
    }

    bool operator==(const Colour&) const = default;
};

struct Image {
    int columns = 0;
    int rows = 0;
    std::vector<Colour> pixels; ///< Row after row, from the bottom.
};

/// `share` of the way from `from` to `to`.
Colour mixed(Colour from, Colour to, double share);

/// The colours of a picture. Those that carry meaning differ in lightness or along the blue-yellow
/// axis, so that colour-blind readers can tell them apart.
struct SceneStyle {
    Colour beyond; ///< Outside the world.
    Colour ground;
    Colour fieldGround; ///< Where a field is zero.
    bool glows = false; ///< Fields add light to it; else they are ink.
    Colour grid;
    Colour floorGrid; ///< In perspective.
    Colour shadow;
    Colour border;
    Colour wall;
    Colour danger;                 ///< Predators, exits, and walls and edges that remove agents.
    Colour lure;                   ///< Goals and attractors.
    Colour growth;                 ///< Food and sources.
    Colour neutral;                ///< Zones that only count.
    Colour highlight;              ///< Stands out from everything else.
    Colour loner;                  ///< An agent that is in no cluster.
    Colour result;                 ///< The arrow that an agent's rules and limits add up to.
    Colour limit;                  ///< The arrows of limits, and whatever declares no colour.
    double paletteShade = 0;       ///< How far the groups' default colours are darkened.
    std::vector<Colour> headings;  ///< Once round, anticlockwise from +x and back to it.
    std::vector<Colour> magnitude; ///< From low to high.
    std::vector<Colour> clusters;
    std::vector<Colour> heat; ///< From nearly the ground's colour, for the occupancy.

    /// A behaviour's "#rrggbb", darkened if it is too pale for the ground; `limit` if it is empty.
    /// A thin line needs more of that.
    Colour ink(std::string_view declared, bool isThin = false) const;

    static const SceneStyle& dark();
    static const SceneStyle& light();
};

} // namespace volery
