#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/behaviour/picture.h"
#include "volery/geometry/shapes/booleans.h"
#include "volery/io/drawings/readers.h"
#include "volery/scenario/ranges.h"

#include <fmt/core.h>

namespace volery {
namespace {

using Pixel = Vector<int, 2>;

constexpr int largestPixelArt = 128; ///< Up to this size, each pixel is meant as a square.
constexpr double smallestArea = 4;
constexpr double tolerance = 0.7;

/// Follows the borders between dark and light pixels, with the dark on the left.
class Tracer {
public:
    Tracer(const Picture& picture, double threshold)
        : picture_(picture)
        , threshold_(static_cast<int>(255 * threshold))
        , followed_(picture.darkness.size())
    {
    }

    std::vector<Ring> rings()
    {
        std::vector<Ring> found;
        for (int y = 0; y < picture_.height; ++y) {
            reportProgress("Tracing the picture", y, picture_.height);
            for (int x = 0; x < picture_.width; ++x) {
                if (isDark({x, y}) && !isDark({x, y - 1}) && !followed_[indexOf({x, y})])
                    found.push_back(follow({x, y}));
            }
        }
        return found;
    }

private:
    std::size_t indexOf(const Pixel& pixel) const
    {
        return static_cast<std::size_t>(pixel.y()) * picture_.width + pixel.x();
    }

    bool isDark(const Pixel& pixel) const
    {
        return pixel.x() >= 0 && pixel.y() >= 0 && pixel.x() < picture_.width
            && pixel.y() < picture_.height && picture_.darkness[indexOf(pixel)] > threshold_;
    }

    /// The pixel that touches `corner` and lies along the diagonal `way`.
    bool isDarkTowards(const Pixel& corner, const Pixel& way) const
    {
        return isDark(corner + (way - Pixel{1, 1}) / 2);
    }

    /// Dark pixels that meet at a corner are joined, so a thin slanting line is one wall.
    Ring follow(const Pixel& start)
    {
        constexpr Pixel east{1, 0};
        Ring ring;
        Pixel corner = start;
        Pixel way = east;
        do {
            if (way == east)
                followed_[indexOf(corner)] = true;
            corner += way;
            const Pixel left = perpendicular(way);
            const Pixel next = isDarkTowards(corner, way - left) ? -left
                             : isDarkTowards(corner, way + left) ? way
                                                                 : left;
            if (next != way) {
                ring.push_back({static_cast<double>(corner.x()), static_cast<double>(corner.y())});
                if (++corners_ > 4 * limits::wallVertices)
                    throw InputError(fmt::format("it has too much detail for the limit of {} "
                                                 "vertices. Blur it, or make it smaller.",
                                                 limits::wallVertices));
            }
            way = next;
        } while (corner != start || way != east);
        return ring;
    }

    const Picture& picture_;
    int threshold_;
    std::vector<bool> followed_; ///< The lower side of each pixel.
    std::size_t corners_ = 0;
};

/// Takes a slope through the middle of its steps of one pixel, and keeps true corners sharp.
Ring withoutStairs(const Ring& ring)
{
    const std::size_t count = ring.size();
    const auto side = [&](std::size_t i) { return ring[(i + 1) % count] - ring[i % count]; };
    const auto isStep = [&](std::size_t i) {
        return magnitude(side(i)) == 1 && dot(side(i + count - 1), side(i + 1)) > 0;
    };
    Ring smooth;
    for (std::size_t i = 0; i < count; ++i) {
        if (isStep(i))
            smooth.push_back(ring[i] + side(i) / 2);
        else if (!isStep(i + count - 1))
            smooth.push_back(ring[i]);
        // A long straight side beside a slope keeps its place up to its last pixel.
        if (magnitude(side(i)) > 2 && isStep(i + count - 1) && !isStep(i + 1))
            smooth.push_back(ring[i] + unit(side(i)));
        if (magnitude(side(i)) > 2 && !isStep(i + count - 1) && isStep(i + 1))
            smooth.push_back(ring[i] + side(i) - unit(side(i)));
    }
    // Simplifying keeps the first point, so it should be one that is needed.
    std::ranges::rotate(smooth, std::ranges::min_element(smooth));
    return smooth;
}

bool isSpeck(const Ring& ring)
{
    double twiceArea = 0;
    forEachSide(ring, [&](const Vec2& from, const Vec2& to) { twiceArea += cross(from, to); });
    return std::abs(twiceArea) < 2 * smallestArea;
}

} // namespace

Drawing tracePicture(const Picture& picture, double threshold)
{
    const Vec2 size{static_cast<double>(picture.width), static_cast<double>(picture.height)};
    Drawing drawing{.page = Box{{}, size}, .pageIsWorld = true};
    std::vector<Ring> rings = Tracer(picture, threshold).rings();
    if (rings.empty())
        throw InputError(
            fmt::format("nothing in it is darker than the threshold of {}.", threshold));
    if (magnitude(size) > largestPixelArt) {
        if (const std::size_t specks = std::erase_if(rings, isSpeck); specks > 0)
            drawing.skipped.push_back(fmt::format(
                "Skipped specks and pinholes of under {} pixels: {}.", smallestArea, specks));
        reportProgress("Smoothing the outlines", 0);
        std::ranges::transform(rings, rings.begin(), withoutStairs);
        rings = simplifiedRings(rings, tolerance);
    }
    std::size_t vertices = 0;
    for (const Ring& ring : rings)
        checkVertexCount(vertices += ring.size());

    reportProgress("Filling the outlines", 0);
    for (Polygon& polygon : filled(rings, FillRule::NonZero, SnapRounding::Off))
        drawing.parts.push_back({.id = fmt::format("patch{}", drawing.parts.size() + 1),
                                 .kind = "patch",
                                 .style = "patches",
                                 .shapes = {std::move(polygon)}});
    return drawing;
}

} // namespace volery
