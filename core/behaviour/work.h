#pragma once

#include "volery/behaviour/compensated_sum.h"
#include "volery/behaviour/view.h"

namespace volery {

// The pieces of a step that the engine hands to a behaviour. They are cut the same way for any
// number of threads, and many are worked on at once.

/// Consecutive agents, and where to write their declared columns.
struct Rows {
    int begin = 0;
    int end = 0;
    std::span<std::vector<float>> columns;
    std::span<std::vector<float>> remainders; ///< Of the columns. Empty unless steps are short.

    /// Indexed by row. It starts as the view's, and only these rows may be written.
    float* column(ColumnKey key) const { return columns[key.index].data(); }

    /// As `column(key)[row] += change`, but in short steps no small change is lost to rounding.
    void add(ColumnKey key, int row, float change) const
    {
        float& value = column(key)[row];
        if (remainders.empty()) {
            value += change;
            return;
        }
        float& remainder = remainders[key.index][row];
        remainder = validRemainder(value, remainder);
        addCompensated(value, remainder, change);
    }
};

/// Consecutive rows that may hold neighbours of a batch.
struct Candidates {
    int begin = 0;
    int end = 0;
    bool wrapped = false; ///< The shortest way to them may cross a wrapped edge.
};

/// At most one agent per SIMD lane, close together.
struct BatchPlan {
    int first = 0;
    int count = 0;
    int firstCandidates = 0; ///< Its part of `Chunk::candidates`, in rising row order.
    int endCandidates = 0;
};

/// Why one agent moves as it does. The arrows and the limits add up to its acceleration, or to its
/// next heading if there is a `speed`.
struct Explanation {
    struct Arrow {
        std::string rule;
        Vec3 vector;
        Vec3 asked; ///< Longer than `vector` if a limit on the force has shortened the rule.
    };
    struct Neighbours {
        std::string radiusKey;
        double radius = 0;
        double fieldOfView = 360;
        std::size_t count = 0;
        Vec3 centre;                    ///< Their mean offset.
        std::vector<std::uint32_t> ids; ///< No more than `mostListed`.
        std::vector<Vec3> offsets;      ///< To each of those, the shortest way if the edges wrap.
    };
    struct Sensor {
        Vec3 offset;
        std::optional<double> reading; ///< Nothing in or behind a wall, or outside the world.
    };

    std::size_t mostListed = SIZE_MAX;
    std::vector<Arrow> arrows;
    std::vector<Arrow> limits;   ///< What then changes their sum, noise included, in its order.
    std::optional<double> speed; ///< Of an agent that steers its heading alone.
    std::vector<Sensor> sensors;
    std::vector<Neighbours> neighbours;
    Vec3 velocity; ///< The one that it sets off with.
};

/// Agents to steer. `steerBatches` and `Flocking` do the unpacking.
struct Chunk : Rows {
    std::span<const BatchPlan> batches;
    std::span<const Candidates> candidates;
    Axes<float> velocity{};
    Axes<float> heading{};
    Explanation* explanation = nullptr; ///< Set for a chunk of one agent that is being inspected.

    // Null unless steps are short. They start as they were before the step.
    Axes<float> velocityRemainder{};
    Axes<float> headingRemainder{};
};

/// What agents ask the engine to do once all have moved. It is done in row order.
struct Requests {
    struct Birth {
        int parent = 0;     ///< A row.
        float spread = 0;   ///< The child heads within this many degrees of its parent.
        float lifetime = 0; ///< 0 for the group's. It lapses if the behaviour is switched.
    };

    std::vector<int> deaths; ///< Rows.
    std::vector<Birth> births;
    std::span<std::vector<float>> amounts; ///< By declared field.

    /// What each agent adds to its group's field, in the cell that it is at. Indexed by row, and 0
    /// to begin with.
    float* deposits(FieldKey key) const { return amounts[key.index].data(); }
};

/// Consecutive rows of one field, and where to write their values.
struct FieldBand {
    FieldKey key;
    int group = 0;
    int beginRow = 0;
    int endRow = 0;
    float* values = nullptr; ///< Indexed as the field's own. Only this band's may be touched.
};

} // namespace volery
