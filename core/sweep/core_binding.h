#pragma once

#include <string>
#include <vector>

namespace volery {

/// Unless it is told otherwise, Open MPI binds each of one or two ranks to a single core. This
/// binds the process to its share of the cores that mpirun itself may use instead. A binding that
/// the user asked for stays, as does one where a scheduler has granted only some of those cores,
/// and then a warning says so. It does nothing outside mpirun. Call it before any thread is made.
std::vector<std::string> useLaunchersCores();

/// The part of `cores` that falls to one of `ranks` on a host. Empty if there are too few.
std::vector<int> shareOfCores(const std::vector<int>& cores, int rank, int ranks);

} // namespace volery
