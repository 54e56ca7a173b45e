#pragma once

#include "volery/geometry/vector.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace volery {

/// Counts from 0 in order of appearance, and is never reused.
using AgentId = std::uint32_t;

/// One vector per agent, as an array per axis. In 2D the z array is empty.
struct VectorColumn {
    std::array<std::vector<float>, 3> axes;

    Vec3f operator[](int row) const
    {
        return {axes[0][row], axes[1][row], axes[2].empty() ? 0 : axes[2][row]};
    }

    void set(int row, const Vec3f& value)
    {
        axes[0][row] = value[0];
        axes[1][row] = value[1];
        if (!axes[2].empty())
            axes[2][row] = value[2];
    }
};

/// Moves the first `count` values of `column` up over `rows`, which must be rising.
template <typename T>
void closeUp(std::vector<T>& column, std::span<const int> rows, int count)
{
    for (int gap = 0; gap < std::ssize(rows); ++gap) {
        const int end = gap + 1 < std::ssize(rows) ? rows[gap + 1] : count;
        std::copy(column.begin() + rows[gap] + 1, column.begin() + end,
                  column.begin() + rows[gap] - gap);
    }
}

/// What rounding to floats has left out of the agents' columns of the same names. It is added back
/// in later steps, so that changes too small for a float still add up.
struct Remainders {
    VectorColumn position;
    VectorColumn velocity;
    VectorColumn heading;
    std::vector<std::vector<float>> own;
};

/// The living agents, a row each. Rows are reordered between steps; `id` is what stays.
/// Columns are longer than `count`, so that a last, partial batch of lanes can be loaded.
struct Agents {
    int dimensions = 2;
    int count = 0;

    VectorColumn position; ///< Measured from `State::origin`.
    VectorColumn velocity;
    VectorColumn heading; ///< A unit vector along the velocity; an agent at rest keeps its last.
    std::vector<AgentId> id;
    std::vector<std::int32_t> group; ///< Index into `Scenario::groups`.
    std::vector<double> birthTime;
    std::vector<float> lifetime;         ///< 0 for the group's.
    std::vector<std::vector<float>> own; ///< The columns that the behaviour declares.

    /// Kept only while steps are short. Having none is the same as having zeros.
    std::optional<Remainders> remainders;

    /// Keeps existing rows. New ones have no remainder, and are otherwise the caller's to fill.
    void resize(int rows);

    /// Starts the remainders at zero, unless there are some already.
    void keepRemainders();

    /// Gives it the same columns as `other`, and as many rows.
    void shapeLike(const Agents& other);

    /// Closes up over `rows`, which must be rising, and keeps the order of the rest.
    void erase(std::span<const int> rows);

    /// Calls `visit` with the same column of each of `agents`, for every column in use.
    template <typename Visit, typename First, typename... Rest>
    static void forEachColumn(const Visit& visit, First& first, Rest&... rest)
    {
        forEachValueColumn(visit, first, rest...);
        forEachRemainderColumn(visit, first, rest...);
    }

    template <typename Visit, typename First, typename... Rest>
    static void forEachValueColumn(const Visit& visit, First& first, Rest&... rest)
    {
        for (int axis = 0; axis < first.dimensions; ++axis) {
            visit(first.position.axes[axis], rest.position.axes[axis]...);
            visit(first.velocity.axes[axis], rest.velocity.axes[axis]...);
            visit(first.heading.axes[axis], rest.heading.axes[axis]...);
        }
        visit(first.id, rest.id...);
        visit(first.group, rest.group...);
        visit(first.birthTime, rest.birthTime...);
        visit(first.lifetime, rest.lifetime...);
        for (std::size_t column = 0; column < first.own.size(); ++column)
            visit(first.own[column], rest.own[column]...);
    }

    template <typename Visit, typename First, typename... Rest>
    static void forEachRemainderColumn(const Visit& visit, First& first, Rest&... rest)
    {
        if (!first.remainders)
            return;
        auto& kept = *first.remainders;
        for (int axis = 0; axis < first.dimensions; ++axis) {
            visit(kept.position.axes[axis], rest.remainders->position.axes[axis]...);
            visit(kept.velocity.axes[axis], rest.remainders->velocity.axes[axis]...);
            visit(kept.heading.axes[axis], rest.remainders->heading.axes[axis]...);
        }
        for (std::size_t column = 0; column < kept.own.size(); ++column)
            visit(kept.own[column], rest.remainders->own[column]...);
    }
};

} // namespace volery
