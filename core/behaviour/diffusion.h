#pragma once

#include "volery/behaviour/lanes.h"

namespace volery {

namespace detail {

/// One step of diffusion and decay, for plain numbers or for lanes.
struct Fading {
    float diffusion = 0;
    float kept = 1;

    float operator()(float own, float sumOfNine) const
    {
        const float next = blended(own, sumOfNine);
        return std::abs(next) < negligible ? 0 : next;
    }

    Lanes operator()(const Lanes& own, const Lanes& sumOfNine) const
    {
        const Lanes next = blended(own, sumOfNine);
        return where(abs(next) >= Lanes(negligible), next);
    }

private:
    /// Far above the denormal numbers, which are slow.
    static constexpr float negligible = 1e-20F;

    /// A rounded ninth, or two rounded weights, would gain or lose a little mass at every step.
    template <typename Number>
    Number blended(const Number& own, const Number& sumOfNine) const
    {
        return (own + (sumOfNine / 9.F - own) * diffusion) * kept;
    }
};

/// As if there were no walls and the edges wrapped. Opposite neighbours are added first, so that a
/// mirrored field gives the mirrored result.
inline void diffuseRow(const Field& field, int row, const Fading& fading, float* next)
{
    const int columns = field.columns;
    const auto line = [&](int at) {
        const int first = (at + field.rows) % field.rows * columns;
        return &field.values[first];
    };
    const float* const below = line(row - 1);
    const float* const here = line(row);
    const float* const above = line(row + 1);

    const auto diffuseOne = [&](int column) {
        const auto three = [&](int at) { return (below[at] + above[at]) + here[at]; };
        const float sides = three(column > 0 ? column - 1 : columns - 1)
                          + three(column + 1 < columns ? column + 1 : 0);
        next[column] = fading(here[column], sides + three(column));
    };
    const auto diffuseLanes = [&](int column) {
        const auto three = [&](int at) {
            return (Lanes::load_unaligned(below + at) + Lanes::load_unaligned(above + at))
                 + Lanes::load_unaligned(here + at);
        };
        fading(Lanes::load_unaligned(here + column),
               (three(column - 1) + three(column + 1)) + three(column))
            .store_unaligned(next + column);
    };

    const int lastBatch = columns - 1 - laneCount;
    if (lastBatch < 1) {
        for (int column = 0; column < columns; ++column)
            diffuseOne(column);
        return;
    }
    for (int column = 1; column < lastBatch; column += laneCount)
        diffuseLanes(column);
    diffuseLanes(lastBatch);
    diffuseOne(0);
    diffuseOne(columns - 1);
}

inline float sumOfNine(const Field& field, int row, FieldGrid::BoundaryCell cell)
{
    const float own = field.values[row * field.columns + cell.column];
    const auto wrap = [](int index, int count) {
        return index < 0 ? count - 1 : index < count ? index : 0;
    };
    const auto value = [&](int direction) {
        if ((cell.blocked >> direction & 1) != 0)
            return own;
        const auto [across, up] = FieldGrid::neighbours[direction];
        return field.values[wrap(row + up, field.rows) * field.columns
                            + wrap(cell.column + across, field.columns)];
    };
    const auto pair = [&](int direction) { return value(direction) + value(direction + 4); };
    return (pair(0) + pair(2)) + (pair(1) + pair(3)) + own;
}

} // namespace detail

/// A body for `Behaviour::evolve`. Each cell becomes
/// `(1 - decay) * ((1 - diffusion) * itself + diffusion * the mean of its 3 x 3 block)`, where a
/// neighbour beyond a wall or an edge counts as the cell itself. Sizes below 1e-20 become 0.
[[VOLERY_FLATTEN]] inline void diffuse(const View& view, const FieldBand& band, float diffusion,
                                       float decay)
{
    const Field& field = view.field(band.key, band.group);
    const detail::Fading fading{diffusion, 1 - decay};
    for (int row = band.beginRow; row < band.endRow; ++row) {
        const int first = row * field.columns;
        detail::diffuseRow(field, row, fading, &band.values[first]);
        for (const FieldGrid::BoundaryCell& cell : view.grid(band.key).boundaryCellsIn(row))
            band.values[first + cell.column]
                = fading(field.values[first + cell.column], detail::sumOfNine(field, row, cell));
    }
}

} // namespace volery
