#include "volery/behaviour/picture.h"

#include "volery/base/error.h"
#include "volery/base/installation.h"

#include <fmt/core.h>

#include <array>

namespace volery {

bool startsAsPicture(std::string_view bytes)
{
    return std::ranges::any_of(
        std::array{"\x89PNG", "\xff\xd8", "GIF8", "BM", "P1", "P2", "P3", "P4", "P5", "P6"},
        [&](const char* signature) { return bytes.starts_with(signature); });
}

Picture loadPicture(const std::string& file)
{
    auto* decode = Module{"pictures"}.find<PictureDecoder>("volery_decode_picture");
    Picture picture{.file = file};
    std::string failure;
    if (decode != nullptr)
        decode(picture, failure);
    else
        failure = "this Volery was built without VOLERY_GUI, which pictures need";
    if (!failure.empty())
        throw InputError(fmt::format("cannot read the picture {}: {}.", file, failure));
    return picture;
}

std::vector<float> stretched(const Picture& picture, int columns, int rows)
{
    const double black = 255.0 * picture.width * picture.height;
    std::vector<float> cells;
    cells.reserve(static_cast<std::size_t>(columns) * rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            std::int64_t sum = 0;
            forEachPixelUnder(row, rows, picture.height, [&](int y, std::int64_t height) {
                forEachPixelUnder(column, columns, picture.width, [&](int x, std::int64_t width) {
                    sum += height * width * picture.darkness[y * picture.width + x];
                });
            });
            cells.push_back(static_cast<float>(static_cast<double>(sum) / black));
        }
    }
    return cells;
}

} // namespace volery
