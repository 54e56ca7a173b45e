#pragma once

#include "volery/scenario/scenario.h"

#include <memory>

namespace volery {

/// What the set-up was at each place on the timeline, so that a branch can take it back there.
/// Places are counts of the edits in the run's log, which also has some that the set-up never saw.
class EditLog {
public:
    /// For a run that starts from `setUp`. Of a saved run, the set-up is the start with the logged
    /// edits made.
    explicit EditLog(const Scenario& setUp = {});

    /// `edits` have brought the log to `place`, and the set-up to `result`.
    void note(std::size_t place, const Edits& edits, const Scenario& result);

    /// The place of the set-up's last edit.
    std::size_t end() const { return entries_.back().place; }

    /// Whether the set-up as it stands is also that of `place`.
    bool holdsAt(std::size_t place) const { return !isRecorded_ && place >= end(); }

    /// The reference holds until the next call.
    const Scenario& setUpAt(std::size_t place, const Schemas& schemas) const;
    void cutAfter(std::size_t place);

private:
    struct Entry {
        std::size_t place = 0;
        std::shared_ptr<const Edits> edits;
        std::shared_ptr<const Scenario> result; ///< Now and then, to replay the later ones from.
    };

    std::vector<Entry> entries_; ///< The first has the start.
    bool isRecorded_ = false;
    mutable Entry lastAsked_;
};

} // namespace volery
