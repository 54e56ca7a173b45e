#pragma once

#include "volery/engine/placement.h"

namespace volery {

/// Adds the rows, from `begin` to `end`, of the agents that have reached their lifetime.
void findAged(const State& state, int begin, int end, std::vector<int>& rows);

/// Adds the births that the groups' rates give the agents from `begin` to `end`.
void findParents(const State& state, int begin, int end, Requests& requests);

/// Removes `rows`, given in any order and perhaps twice, and counts them as deaths. It leaves them
/// rising, each once.
void removeRows(State& state, std::vector<int>& rows);

/// Collects the births of one step, which may be more than there is room for.
class BirthQueue {
public:
    /// Notes children while their parents still have these rows.
    void conceive(const State& state, std::span<const Requests::Birth> births);

    /// Adds the children and what the sources owe, as far as capacity allows.
    void deliver(State& state);

private:
    struct Applicant {
        double priority = 0;
        std::optional<Newcomer> newcomer; ///< Nothing once it has no place to be born.
    };

    void drawFromSources(State& state, std::int64_t room);
    void shareOutCells();

    std::vector<Applicant> applicants_;
    std::vector<double> priorities_;
    Vacancies vacancies_;
};

} // namespace volery
