#include "volery/geometry/shapes/outline.h"
#include "volery/scenario/vocabulary.h"
#include "widgets/panels/shape_conversion.h"

#include <gmock/gmock.h>

namespace volery {
namespace {

TEST(ShapeConversion, EveryShapeBecomesEveryOtherInTheSamePlace)
{
    const Rectangle slab{{{10, 20}}, {{8, 2}}, 90};
    const Line straight{{{{10, 16}}, {{10, 24}}}, 2};
    EXPECT_EQ(convertedShape(slab, "ellipse", 1), Shape(Ellipse{slab.centre, slab.size, 90}));
    EXPECT_EQ(convertedShape(straight, "rectangle", 1), Shape(slab));
    EXPECT_EQ(convertedShape(slab, "doorway", 1),
              Shape(Doorway{{{{{10, 16}}, {{10, 24}}}}, 1, 1.6}));
    const Line crossed{{{{0, 0}}, {{4, 4}}, {{4, 0}}, {{0, 4}}}};
    for (const Shape& seed : {Shape(slab), Shape(straight), Shape(crossed)}) {
        for (const std::string& from : shapeNames()) {
            for (const std::string& to : shapeNames()) {
                const Shape result = convertedShape(convertedShape(seed, from, 1), to, 1);
                EXPECT_EQ(shapeNames()[result.index()], to);
                EXPECT_EQ(fault(result), std::nullopt) << from << " to " << to;
            }
        }
    }
}

} // namespace
} // namespace volery
