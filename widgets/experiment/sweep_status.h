#pragma once

#include "volery/sweep/results.h"

#include <QString>

namespace volery {

class SweepDraft;
class SweepJob;

/// How far a sweep has got, and so what its one button does next.
struct SweepStatus {
    enum class Next { Start, Stop, Resume, Retry, Nothing };

    /// `results` are null unless they are those of the draft, and `job` unless one is running.
    static SweepStatus of(const SweepDraft& draft, const SweepResults* results,
                          const SweepJob* job);

    Next next = Next::Nothing;
    QString button;
    QString verdict;
    bool isFault = false;
    double share = 0; ///< Of the runs, finished.
};

} // namespace volery
