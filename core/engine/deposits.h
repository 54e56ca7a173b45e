#pragma once

#include "volery/engine/compiled_scenario.h"
#include "volery/engine/workers.h"

namespace volery {

/// What agents add to the fields in one step. Each cell takes its deposits in row order, however
/// many threads share the work.
class Deposits {
public:
    /// Makes room for the state's agents.
    void begin(const State& state);

    /// For `Requests::amounts`, with zeros in these rows.
    std::span<std::vector<float>> cleared(int begin, int end);

    /// Finds the cells of one chunk's agents.
    void locate(const State& state, int chunk, int begin, int end);

    /// Once all chunks have been located.
    void addTo(State& state, const Workers& workers) const;

private:
    struct CellRange {
        int begin = 0;
        int end = 0;
    };
    struct Places {
        std::vector<int> cells; ///< By row; -1 for none.
        std::vector<CellRange> chunks;
    };

    void addPart(State& state, std::size_t field, CellRange part) const;

    // By declared field.
    std::vector<std::vector<float>> amounts_;
    std::vector<Places> places_;
};

} // namespace volery
