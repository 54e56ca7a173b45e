#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

/// Values that events had set in the run when an edit overwrote them. The set-up never had them, so
/// its own difference cannot bring them back.
struct RunValues {
    std::map<std::string, std::pair<Value, Value>> changes; ///< By path: from, and to.

    RunValues reversed() const;
    /// Takes in a later edit of the same gesture.
    void add(const RunValues& later, const Edits& edits);

    /// `edits`, and then the setting of these values.
    Edits after(Edits edits) const;
};

RunValues overwrittenBy(const Edits& edits, const Scenario& run, const Scenario& setUp,
                        const Schemas& schemas);

} // namespace volery
