#include "volery/metrics/line_of_sight.h"

#include "volery/engine/compiled_scenario.h"
#include "volery/geometry/edges.h"
#include "volery/metrics/wall_screen.h"

namespace volery {

std::optional<LineOfSight> LineOfSight::in(const State& state)
{
    const WallSettings& settings = state.scenario->wallSettings;
    if (!settings.enabled || !settings.blockSight || state.scenario->walls.empty())
        return std::nullopt;
    return LineOfSight(*state.compiled->terrain);
}

LineOfSight::LineOfSight(const Terrain& terrain)
    : terrain_(&terrain)
{
    if (const World& world = terrain.layout().world; world.edges == Edges::Wrap)
        period_ = footprint(world).high;
}

bool LineOfSight::joins(const Vec3f& from, const Vec3f& to) const
{
    const Vec3 offset = terrain_->layout().world.offset(widened(from), widened(to));
    return !terrain_->blocksSight(from, rounded(offset));
}

bool LineOfSight::hidesAll(const Box& eyes, const Box& targets, const Vec2& shift) const
{
    const Box copies{targets.low + shift, targets.high + shift};
    for (int axis = 0; axis < 2 && period_[axis] > 0; ++axis) {
        if (std::max(copies.low[axis] - eyes.high[axis], eyes.low[axis] - copies.high[axis])
            > period_[axis] / 2)
            return true;
    }
    return wallsScreen(terrain_->solids(), eyes, targets, shift);
}

bool LineOfSight::showsAll(const Vec2& eye, const Box& targets) const
{
    const std::optional<Vec2> shift = commonShift(eye, targets);
    return shift && wallsSpare(terrain_->solids(), eye, targets, *shift);
}

std::optional<Vec2> LineOfSight::commonShift(const Vec2& eye, const Box& targets) const
{
    Vec2 shift;
    for (int axis = 0; axis < 2 && period_[axis] > 0; ++axis) {
        const double period = period_[axis];
        const double middle = (targets.low[axis] + targets.high[axis]) / 2;
        shift[axis] = period * std::round((eye[axis] - middle) / period);
        if (std::max(targets.high[axis] + shift[axis] - eye[axis],
                     eye[axis] - targets.low[axis] - shift[axis])
            >= period / 2)
            return std::nullopt;
    }
    return shift;
}

} // namespace volery
