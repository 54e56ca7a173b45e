#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// Values that undo must restore in the run alone. If an event has set the noise to 2 and the user
/// then types 3, undo gives the set-up its original noise, but must give the run 2.
struct RunValues {
    std::map<std::string, std::pair<Value, Value>> changes; ///< By path: from, and to.

    RunValues reversed() const;

    /// Takes in a later edit of the same gesture.
    void add(const RunValues& later, const Edits& edits);

    /// `edits`, and then the setting of these values.
    Edits after(Edits edits) const;
};

/// Those of the values that `edits` set in which `run` differs from `setUp`.
RunValues overwrittenBy(const Edits& edits, const Scenario& run, const Scenario& setUp,
                        const Schemas& schemas);

} // namespace volery
