#pragma once

#include "volery/engine/compiled_scenario.h"
#include "volery/engine/workers.h"

namespace volery {

/// Settles which agents may make their move while each cell holds one at most.
class Exclusion {
public:
    /// `next` holds the moves, and `dead` the rows that have died in theirs. An agent that is held
    /// back is given its old position and a random heading.
    void settle(const State& state, Agents& next, std::span<const int> dead,
                const Workers& workers);

    /// By row, once `dead`, which must be rising, have been removed.
    const std::uint8_t* heldBackWithout(std::span<const int> dead);

private:
    struct Move {
        int from = -1;
        int to = -1; ///< -1 if it needs no cell.
        std::uint64_t ticket = 0;
    };

    void claim(int cell, std::uint64_t ticket);

    std::vector<Move> moves_;
    std::vector<std::uint64_t> claims_; ///< By cell, the lowest ticket; unclaimed between steps.
    std::vector<std::uint8_t> heldBack_;
};

/// The cells that a new agent can have. All, unless cells are exclusive.
class Vacancies {
public:
    void survey(const State& state);
    bool areLimited() const { return grid_ != nullptr; }
    bool has(const Vec3f& position) const;

    /// False if it was taken already.
    bool take(const Vec3f& position);

private:
    int cellUnder(const Vec3f& position) const;

    const FieldGrid* grid_ = nullptr;
    std::vector<bool> taken_;
};

} // namespace volery
