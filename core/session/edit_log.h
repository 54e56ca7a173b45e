#pragma once

#include "volery/scenario/scenario.h"

#include <memory>

namespace volery {

/// What the set-up was at each position on the timeline, so that an edit in the past can start from
/// the set-up of that time. A position is a `Moment::edits`: a count of all the edits in the run's
/// log, including the pointer's, which never reach the set-up.
class EditLog {
public:
    /// For a run that starts from `setUp`. If that is a saved run, its logged edits are entered.
    explicit EditLog(const Scenario& setUp = {});

    /// `edits` have brought the run's log to `position`, and the set-up to `result`.
    void record(std::size_t position, const Edits& edits, const Scenario& result);

    /// The position of the set-up's last edit.
    std::size_t end() const { return entries_.back().position; }

    /// Whether the session's set-up is the one for `position`. That of a saved run never is, since
    /// it holds its edits as events until the first new edit.
    bool isCurrentAt(std::size_t position) const { return !isRecorded_ && position >= end(); }

    /// The reference holds until the next call. Asking for the same position again costs nothing.
    const Scenario& setUpAt(std::size_t position, const Schemas& schemas) const;
    void cutAfter(std::size_t position);

private:
    struct Entry {
        std::size_t position = 0;
        std::shared_ptr<const Edits> edits;
        std::shared_ptr<const Scenario> result; ///< Kept in a few, to replay the later ones from.
    };

    std::vector<Entry> entries_; ///< The first has the set-up of step 0.
    bool isRecorded_ = false;
    mutable Entry lastAsked_; ///< A cache for `setUpAt`.
};

} // namespace volery
