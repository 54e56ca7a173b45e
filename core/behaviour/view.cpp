#include "volery/behaviour/view.h"

namespace volery {

int View::cellAt(const Field& field, const Vec3f& point) const
{
    const auto along = [&](int axis, int cells) {
        double share = (origin[axis] + point[axis]) / world.span()[axis];
        if (world.edges == Edges::Wrap)
            share -= std::floor(share);
        else if (share < 0 || share >= 1)
            return -1;
        return std::min(static_cast<int>(share * cells), cells - 1);
    };
    const int column = along(0, field.columns);
    const int row = along(1, field.rows);
    return column < 0 || row < 0 ? -1 : row * field.columns + column;
}

} // namespace volery
