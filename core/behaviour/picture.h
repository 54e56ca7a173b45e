#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace volery {

/// A picture in shades of grey. What was transparent is white.
struct Picture {
    static constexpr int mostPixelsAcross = 16'384;
    static constexpr std::int64_t mostFileBytes = 256 << 20;

    std::string file;
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> darkness; ///< Row after row, from the bottom; 255 is black.
};

/// Whether a file that starts with `bytes` is of a format that `loadPicture` reads.
bool startsAsPicture(std::string_view bytes);

/// Throws InputError, naming the file and the cause, if it cannot be read.
Picture loadPicture(const std::string& file);

/// Calls `visit(pixel, overlap)` for the pixels under one of `cells` equal parts of an axis. The
/// overlaps are whole numbers that add up to `pixels`.
template <typename Visit>
void forEachPixelUnder(int cell, int cells, int pixels, const Visit& visit)
{
    const int begin = cell * pixels;
    const int end = begin + pixels;
    for (int pixel = begin / cells; pixel * cells < end; ++pixel)
        visit(pixel, std::min(end, (pixel + 1) * cells) - std::max(begin, pixel * cells));
}

/// The picture's mean darkness, from 0 to 1, in each cell of a grid that it is stretched over.
std::vector<float> stretched(const Picture& picture, int columns, int rows);

/// What the module that decodes pictures exports, as `volery_decode_picture`. It fills in the
/// picture from its file, or else gives the reason. It is a module so that the core needs no Qt
/// Gui.
using PictureDecoder = void(Picture& picture, std::string& failure);

} // namespace volery
