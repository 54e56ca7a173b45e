#include "widgets/scene/scene_style.h"

#include <charconv>
#include <cmath>

namespace volery {

namespace {

std::vector<Colour> colours(std::initializer_list<std::uint32_t> codes)
{
    std::vector<Colour> result;
    for (const std::uint32_t code : codes)
        result.push_back(Colour::of(code));
    return result;
}

} // namespace

Colour Colour::parse(std::string_view text)
{
    std::uint32_t rgb = 0;
    if (text.starts_with('#'))
        std::from_chars(text.data() + 1, text.data() + text.size(), rgb, 16);
    return of(rgb);
}

Colour mixed(Colour from, Colour to, double share)
{
    const auto channel = [share](double a, double b) {
        return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
            channel(from.alpha, to.alpha)};
}

Colour SceneStyle::ink(std::string_view declared, bool isThin) const
{
    if (declared.empty())
        return limit;
    const Colour colour = Colour::parse(declared);
    const double palest = isThin ? 155 : 200;
    const double lightness = 0.3 * colour.red + 0.6 * colour.green + 0.1 * colour.blue;
    return glows || lightness <= palest ? colour : mixed(Colour::of(0), colour, palest / lightness);
}

const SceneStyle& SceneStyle::dark()
{
    static const SceneStyle style{
        .beyond = Colour::of(0x0c0f14),
        .ground = Colour::of(0x121720),
        .fieldGround = Colour::of(0x05070c),
        .glows = true,
        .grid = Colour::of(0x19202b),
        .floorGrid = Colour::of(0x252f3f),
        .shadow = Colour::of(0x445064),
        .border = Colour::of(0x445064),
        .wall = Colour::of(0x66738a),
        .danger = Colour::of(0xf0764f),
        .lure = Colour::of(0xf3dc6b),
        .growth = Colour::of(0x3fd0a4),
        .neutral = Colour::of(0x9aa8ff),
        .highlight = Colour::of(0xffffff),
        .loner = Colour::of(0x66738a),
        .result = Colour::of(0x3f7dff),
        .limit = Colour::of(0xb4bfd0),
        .headings = colours({0xf5c451, 0xf08a6c, 0xd57fd0, 0x7f8cfa, 0x4cc3ee, 0x9be3c0, 0xf5c451}),
        .magnitude = colours({0x6a5acd, 0x3f8fd2, 0x2fbfae, 0x8fdc6a, 0xfbe94f}),
        .clusters
        = colours({0x56b4e9, 0xf0a820, 0x1fc398, 0xe48fc0, 0xf0e442, 0xee6a35, 0x7d7df5, 0xe8edf5}),
        .heat = colours(
            {0x121720, 0x2a1a4e, 0x5c1f6e, 0x932b68, 0xcc4450, 0xf27c35, 0xfcc04a, 0xfcf5b0})};
    return style;
}

const SceneStyle& SceneStyle::light()
{
    static const SceneStyle style{
        .beyond = Colour::of(0xe6e9ee),
        .ground = Colour::of(0xfdfdfe),
        .fieldGround = Colour::of(0xfdfcf8),
        .grid = Colour::of(0xeff1f5),
        .floorGrid = Colour::of(0xd9dde5),
        .shadow = Colour::of(0x9aa4b4),
        .border = Colour::of(0x9aa4b4),
        .wall = Colour::of(0x6b7689),
        .danger = Colour::of(0xd14e14),
        .lure = Colour::of(0xb07d00),
        .growth = Colour::of(0x008f68),
        .neutral = Colour::of(0x5560d0),
        .highlight = Colour::of(0x10141c),
        .loner = Colour::of(0xb0b8c5),
        .result = Colour::of(0x1446d8),
        .limit = Colour::of(0x596477),
        .paletteShade = 0.2,
        .headings = colours({0xd39400, 0xd4552b, 0xa8429f, 0x4349c4, 0x0b86c0, 0x2ea27c, 0xd39400}),
        .magnitude = colours({0x440f6b, 0x3a4fa0, 0x1f8a9a, 0x3fae62, 0xc4b400}),
        .clusters
        = colours({0x2f9ad8, 0xd99000, 0x008a64, 0xc2609a, 0x9a9a1c, 0xc8430c, 0x3b3bb5, 0x30363f}),
        .heat = colours(
            {0xfdfdfe, 0xfdf0c8, 0xfdd794, 0xfbaf6e, 0xf07f5f, 0xcf4f68, 0x92307a, 0x4a1a66})};
    return style;
}

} // namespace volery
