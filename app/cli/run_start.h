#pragma once

#include "subcommand.h"
#include "volery/run/run_to_end.h"
#include "volery/scenario/file.h"

namespace volery {

/// What `run` starts from: a scenario, or a checkpoint, with `--set` and `--seed` taken in.
struct RunStart {
    Scenario run;
    Source source;
    RunPlan plan;
    std::optional<State> state; ///< Of a checkpoint.
    bool isAsInFile = false;    ///< The source is a scenario, and no option has changed its run.
    std::vector<std::string> measured; ///< What `--measure` chose for the run that is resumed.

    /// It resumes an unfinished run that `--steps` had taken beyond the end that it now has. So it
    /// makes no step, and does not finish that run.
    bool staysUnfinished = false;
};

/// Prints the warnings. Throws InputError.
RunStart startOf(const Arguments& arguments, const Catalogue& catalogue);

} // namespace volery
