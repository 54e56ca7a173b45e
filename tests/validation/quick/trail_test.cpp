#include "trail.h"

#include <gtest/gtest.h>

namespace volery::validation {
namespace {

/// Strands of strength 7 and one cell thick, along every `spacing`th row and column.
Field lattice(int spacing)
{
    Field trail{.columns = 60, .rows = 30};
    for (int row = 0; row < trail.rows; ++row) {
        for (int column = 0; column < trail.columns; ++column)
            trail.values.push_back(row % spacing == 2 || column % spacing == 2 ? 7 : 0);
    }
    return trail;
}

TEST(Trail, MeshWidthIsTheSideOfALatticesHoles)
{
    EXPECT_DOUBLE_EQ(meshWidth(lattice(5)), 4);
    EXPECT_DOUBLE_EQ(meshWidth(lattice(15)), 14);
}

TEST(Trail, ABridgeIsCloseToTheStraightWayAndUnbroken)
{
    Field trail = lattice(15);
    EXPECT_TRUE(isBridged(trail, {5, 20}, {55, 20}, 3));
    EXPECT_FALSE(isBridged(trail, {5, 20}, {55, 20}, 2));
    trail.values[17 * 60 + 40] = 0.5;
    EXPECT_FALSE(isBridged(trail, {5, 20}, {55, 20}, 3));
}

} // namespace
} // namespace volery::validation
