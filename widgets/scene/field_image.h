#pragma once

#include "volery/geometry/box.h"
#include "widgets/scene/camera.h"
#include "widgets/scene/legend_entry.h"

namespace volery {

/// The part of a state's fields that a camera sees, in colour.
struct FieldImage {
    Box area; ///< In the world.
    Image image;
    std::vector<LegendEntry> legend;
};

/// The behaviour's first field, or every group's own of it. None unless they lie flat in the
/// picture.
std::vector<const Field*> fieldsShown(const State& state, const ViewSettings& view);

/// Each field glows in its group's colour on a dark ground, and stains a light one like ink; `top`
/// is the value that does so fully. Cells that are smaller than a pixel are averaged, so the
/// image's size follows the picture's. `fields` is not empty.
FieldImage imageOf(const std::vector<const Field*>& fields, double top, const Scenario& scenario,
                   const Camera& camera, double pixelRatio, const SceneStyle& style);

/// Chooses the top of the fields' colour scale, state after state. It follows the bright trails,
/// and ignores both a few much brighter cells and the faint haze between the trails.
class FieldScale {
public:
    /// 1 until there is anything to see.
    double fit(const std::vector<const Field*>& fields);

private:
    double level_ = 0;
};

} // namespace volery
