#pragma once

#include "volery/behaviour/declaration.h"
#include "volery/behaviour/field.h"
#include "volery/behaviour/field_grid.h"
#include "volery/behaviour/picture.h"
#include "volery/behaviour/random.h"

#include <span>

namespace volery {

/// The value of each of a behaviour's parameters for each group.
struct ParameterTable {
    int groups = 1;
    std::vector<float> values; ///< By parameter, then by group.
    std::vector<char> shared;  ///< By parameter: whether all groups have the same value.

    /// A flag is 0 or 1, and a choice its index.
    float value(Parameter parameter, int group = 0) const
    {
        return values[parameter.index * groups + group];
    }
    /// False for an optional parameter that is not set.
    bool has(Parameter parameter, int group = 0) const
    {
        return !std::isnan(value(parameter, group));
    }
    bool isShared(Parameter parameter) const { return shared[parameter.index] != 0; }
};

/// A marker, measured from the same origin as the agents.
struct PlacedMarker {
    MarkerKind kind = MarkerKind::Attractor;
    Vec3f position;
    float radius = 0;
    float strength = 0;
    int group = -1; ///< The one group that it affects, or -1 for all.
};

/// One vector per agent, as an array per axis. In 2D the third is null.
template <typename Float>
struct Axes : std::array<Float*, 3> {
    Vec3f at(int row) const
    {
        const auto& axes = *this;
        return {axes[0][row], axes[1][row], axes[2] ? axes[2][row] : 0};
    }
};

/// The base of what a behaviour works out in advance: see `Behaviour::prepare`.
struct Prepared {
    virtual ~Prepared() = default;
};

/// What a behaviour may read. Agents are rows, whose order changes between steps, and groups are
/// indices from 0. Arrays have room for a whole batch of lanes beyond the last row.
struct View {
    World world;
    Vec3 origin; ///< Add it to a position to get world coordinates.
    std::int64_t step = 0;
    double time = 0;
    float dt = 1;
    Dice dice{0, 0}; ///< Independent of the engine's, and of the behaviour's other calls.

    int count = 0;
    Axes<const float> position{};
    Axes<const float> velocity{};
    Axes<const float> heading{};
    const std::uint32_t* id = nullptr;
    const std::int32_t* group = nullptr;
    const double* birthTime = nullptr;
    const float* lifetime = nullptr; ///< As given at birth; 0 for the group's.
    std::span<const std::vector<float>> columns;
    const std::uint8_t* heldBack = nullptr; ///< In `react`, while cells are exclusive; else null.

    const ParameterTable* parameters = nullptr;
    std::span<const PlacedMarker> markers;
    std::shared_ptr<const Terrain> terrain; ///< The same one until something solid changes.
    bool hasWalls = false;                  ///< Reflecting edges included.
    bool wallsBlockSight = false;

    std::span<const std::shared_ptr<const Picture>> pictures; ///< By parameter.
    const Prepared* preparation = nullptr;

    std::span<const std::shared_ptr<const FieldGrid>> grids; ///< By declared field.
    std::span<const Field> fields;
    std::span<const int> fieldIndices; ///< Into `fields`, by declared field, then by group.

    /// A parameter's value for the agent in `row`.
    float value(Parameter parameter, int row) const
    {
        return parameters->value(parameter, group[row]);
    }
    const float* column(ColumnKey key) const { return columns[key.index].data(); }
    int fieldIndex(FieldKey key, int ofGroup) const
    {
        return fieldIndices[key.index * parameters->groups + ofGroup];
    }
    const Field& field(FieldKey key, int ofGroup = 0) const
    {
        return fields[fieldIndex(key, ofGroup)];
    }
    const FieldGrid& grid(FieldKey key) const { return *grids[key.index]; }

    /// Null unless it is set.
    const std::shared_ptr<const Picture>& picture(Parameter parameter) const
    {
        return pictures[parameter.index];
    }

    /// What the behaviour's `prepare` returned, which must be a `T` or null.
    template <typename T>
    const T* prepared() const
    {
        return static_cast<const T*>(preparation);
    }
};

} // namespace volery
