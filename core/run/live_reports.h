#pragma once

#include "volery/base/error.h"
#include "volery/run/extent.h"
#include "volery/run/sample.h"

#include <variant>

namespace volery {

struct Checkpoint;

/// What a live run has to tell.
namespace live {

/// Each request that can be refused gets exactly one, in the order asked.
struct Answer {
    std::optional<InputError> refusal; ///< If there is one, nothing has changed.
    Moment before;                     ///< Where edits were made.
    Moment after;
    std::shared_ptr<const Future> cut;      ///< By those edits, or null.
    bool cutsEdits = false;                 ///< Whether that holds any.
    std::shared_ptr<Checkpoint> checkpoint; ///< If one was asked for; the hearer's to take.
};

struct Warning {
    std::string text;
};

/// A step could not be made, and the run has paused.
struct Failure {
    std::string text;
};

/// The timeline has been cut off at this step, and what was reported of later ones is void.
struct Rewind {
    std::int64_t step = 0;
    double time = 0;
};

using Report = std::variant<Sample, Answer, Warning, Failure, Rewind>;

} // namespace live
} // namespace volery
