#include "widgets/scene/backdrop.h"

#include "volery/behaviour/picture.h"
#include "volery/scenario/scenario.h"

#include <algorithm>

namespace volery {

namespace {

Image halved(const Image& image)
{
    Image half{(image.columns + 1) / 2, (image.rows + 1) / 2};
    half.pixels.reserve(std::size_t(half.columns) * half.rows);
    const double whole = double(image.columns) * image.rows;
    for (int row = 0; row < half.rows; ++row) {
        for (int column = 0; column < half.columns; ++column) {
            std::array<double, 4> sums{};
            forEachPixelUnder(row, half.rows, image.rows, [&](int y, double height) {
                forEachPixelUnder(column, half.columns, image.columns, [&](int x, double width) {
                    const Colour pixel = image.pixels[y * image.columns + x];
                    sums[0] += pixel.red * width * height;
                    sums[1] += pixel.green * width * height;
                    sums[2] += pixel.blue * width * height;
                    sums[3] += pixel.alpha * width * height;
                });
            });
            const auto mean
                = [&](int channel) { return std::uint8_t(std::lround(sums[channel] / whole)); };
            half.pixels.push_back({mean(0), mean(1), mean(2), mean(3)});
        }
    }
    return half;
}

} // namespace

Backdrop::Backdrop(Image image, double aspect)
    : images_{std::make_shared<const Image>(std::move(image))}
    , aspect_(aspect)
{
    while (images_.back()->pixels.size() > 1)
        images_.push_back(std::make_shared<const Image>(halved(*images_.back())));
}

const std::shared_ptr<const Image>& Backdrop::imageFor(double width, int limit) const
{
    // Linear smoothing skips no pixel of an image that is less than twice as fine as the screen.
    const auto suits = [&](const std::shared_ptr<const Image>& image) {
        return image->columns < 1.8 * width && std::max(image->columns, image->rows) <= limit;
    };
    return *std::find_if(images_.begin(), images_.end() - 1, suits);
}

Box Backdrop::areaFor(const Background& background, const World& world) const
{
    const double width
        = background.width.value_or(std::min(world.size.x(), world.size.y() / aspect_));
    const Vec2 centre = background.centre.value_or(flat(world.size) / 2.0);
    const Vec2 half{{width / 2, width * aspect_ / 2}};
    return {centre - half, centre + half};
}

} // namespace volery
