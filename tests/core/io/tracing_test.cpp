#include "drawings.h"
#include "volery/base/progress.h"
#include "volery/behaviour/picture.h"

#include <random>

namespace volery::drawings {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

/// Black where `isDark` holds for the middle of a pixel.
template <typename IsDark>
Picture pictureOf(int width, int height, const IsDark& isDark)
{
    Picture picture{.width = width, .height = height};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            picture.darkness.push_back(isDark(Vec2{x + 0.5, y + 0.5}) ? 255 : 0);
    }
    return picture;
}

TEST(Tracing, GivesSharpCornersAndSmoothCurves)
{
    const Drawing drawing
        = tracePicture(pictureOf(300, 200,
                                 [](const Vec2& at) {
                                     return (Box{{10, 10}, {100, 60}}.contains(at)
                                             && !Box{{11, 11}, {99, 59}}.contains(at))
                                         || length(at - Vec2{200, 100}) < 50
                                         || at == Vec2{5.5, 150.5};
                                 }),
                       0.5);
    const Shapes shapes = shapesIn(drawing);
    ASSERT_THAT(shapes, SizeIs(2));
    EXPECT_EQ(shapes[0], Shape(Polygon{{{10, 10}, {100, 10}, {100, 60}, {10, 60}},
                                       {{{11, 11}, {11, 59}, {99, 59}, {99, 11}}}}));
    const Ring& round = std::get<Polygon>(shapes[1]).points;
    EXPECT_LE(round.size(), 40U);
    for (const Vec2& point : round)
        EXPECT_NEAR(length(point - Vec2{200, 100}), 50, 0.75);
    EXPECT_THAT(drawing.skipped,
                ElementsAre(HasSubstr("specks and pinholes of under 4 pixels: 1.")));
    EXPECT_EQ(arranged(drawing).worldSize, (Vec2{300, 200}));
}

TEST(Tracing, KeepsALineOfOnePixelClosed)
{
    for (int radius = 20; radius < 95; radius += 3) {
        const Drawing drawing = tracePicture(pictureOf(200, 200,
                                                       [&](const Vec2& at) {
                                                           const Vec2 spoke = at - Vec2{100, 100};
                                                           return std::abs(length(spoke) - radius)
                                                               <= 0.5 * magnitude(unit(spoke));
                                                       }),
                                             0.5);
        EXPECT_THAT(subtracted(Rectangle{{100, 100}, {200, 200}}, shapesIn(drawing)), SizeIs(2))
            << radius;
        if (radius == 62)
            expectNoLeaks(arranged(drawing));
    }
}

TEST(Tracing, ReportsProgressAndStopsWithinOneLongOutline)
{
    // A comb of slanting teeth.
    const Picture picture = pictureOf(600, 600, [](const Vec2& at) {
        return at.x() < 4 || at.y() < 4 || std::fmod(at.x() - at.y() / 2 + 600, 8) < 4;
    });
    std::stop_source stop;
    std::vector<double> shares;
    const ProgressObserver observer(stop.get_token(), [&](std::string_view task, double share) {
        if (task != "Smoothing the outlines")
            return;
        shares.push_back(share);
        if (share > 0.25)
            stop.request_stop();
    });
    EXPECT_THROW(tracePicture(picture, 0.5), WorkInterrupted);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_THAT(shares.back(), testing::AllOf(testing::Gt(0.25), testing::Lt(0.5)));
}

TEST(Tracing, SmoothingKeepsABumpThatAnotherOutlineReachesInto)
{
    const Ring room{{0, 0}, {10, 0}, {10, 10}, {5, 10.5}, {0, 10}};
    const Ring post{{4, 5}, {6, 5}, {5, 10.25}};
    EXPECT_THAT(simplifiedRings({room}, 0.7), ElementsAre(SizeIs(4)));
    EXPECT_THAT(simplifiedRings({room, post}, 0.7), ElementsAre(room, post));
    EXPECT_THAT(simplifiedRings({post, room}, 0.7), ElementsAre(post, room));
}

TEST(Tracing, TakesSmallPicturesPixelForPixel)
{
    std::mt19937 random(1);
    Picture picture{.width = 40, .height = 30, .darkness = std::vector<std::uint8_t>(1200)};
    for (std::uint8_t& darkness : picture.darkness)
        darkness = static_cast<std::uint8_t>(random());
    for (const double threshold : {0.2, 0.5, 0.8})
        EXPECT_EQ(areaOf(shapesIn(tracePicture(picture, threshold))),
                  std::ranges::count_if(picture.darkness,
                                        [&](int darkness) { return darkness > 255 * threshold; }));
    picture.darkness.assign(1200, 100);
    EXPECT_THAT(refusalOf([&] { tracePicture(picture, 0.5); }),
                HasSubstr("darker than the threshold"));
}

} // namespace
} // namespace volery::drawings
