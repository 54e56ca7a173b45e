#pragma once

#include "contenders.h"

namespace volery::bench {

struct Comparison {
    std::string subject;
    std::string against;
    std::optional<double> mark; ///< The least ratio that the project aims for.
};

/// Contenders that take turns, and the ratios to report.
struct Suite {
    std::vector<Contender> contenders;
    std::vector<Comparison> comparisons;
    std::vector<Chore> chores; ///< Each is compared with the first.
};

struct Folders {
    std::filesystem::path scenarios;
    std::filesystem::path references; ///< Other programs' inputs. A scenario here is preferred.
};

/// Boids against the yardstick and LAMMPS, and over threads, instruction sets and sizes.
Suite flockSuite(const Folders& folders);

/// Ten agents in a vast world, 100,000 in one clump, and a flock that scatters under open edges.
Suite extremesSuite(const Folders& folders);

/// Physarum against the yardstick, and on two threads against one.
Suite physarumSuite(const Folders& folders);

/// Every other behaviour that has neighbours against the boids, with as many neighbours.
Suite behaviourSuite(const Folders& folders);

/// The boids among 10,000 wall segments against the boids alone, and the cost of edits there.
Suite wallsSuite(const Folders& folders);

} // namespace volery::bench
