#pragma once

#include "volery/run/extent.h"
#include "volery/session/edit_log.h"

#include <functional>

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

/// The undo and redo stacks. It is no QUndoStack, because that takes a command as done when it is
/// pushed, while an edit counts only once the run has accepted it.
class History {
public:
    /// A version of the run that an edit in its past, or the undoing of that edit, has set aside.
    struct Branch {
        Scenario setUp;
        EditLog editLog;
        std::shared_ptr<const Future> future;
    };

    /// Where the run must go back to, for what no edit can undo: an action on the agents, or a cut.
    struct Rewind {
        Moment moment;
        std::shared_ptr<const Branch> branch; ///< To put back there. Null for an action.
    };

    enum class Outcome { Made, Impossible, Cancelled };

    /// Changes something that the run does not depend on, and changes it back when called again.
    using Toggle = std::function<Outcome()>;

    /// What one undo takes back. Its edits are the difference between the set-ups before and after
    /// a gesture, so no kind of edit needs an inverse of its own.
    struct Step {
        std::string text;
        Edits forward;
        Edits backward;
        RunValues runValues;
        std::optional<Rewind> rewindTo; ///< If set, `backward` is for the set-up alone.

        /// Those to show once the step is undone (or redone), since plots name groups and zones
        /// that it may have renamed or removed.
        std::vector<Plot> plots;

        Toggle toggle; ///< If set, it is all that the step does.
    };

    explicit History(const Schemas& schemas);

    /// Adds `edits` to the open step of `gesture`, or opens one. `setUp` is as it was before them.
    void record(int gesture, const std::string& text, const Edits& edits,
                const RunValues& runValues, const Scenario& setUp, const std::vector<Plot>& plots,
                const std::optional<Rewind>& rewindTo);

    /// A whole step, which has been made. No other may be open.
    void add(Step step);

    /// The gesture whose step is still open.
    std::optional<int> openGesture() const;

    /// Ends the open step, given the set-up after it. One that changed nothing is dropped.
    void closeStep(const Scenario& setUp);

    /// The same, but the step is returned and not kept.
    std::optional<Step> takeOpenStep(const Scenario& setUp);

    /// Null if there is none.
    const Step* toUndo() const { return done_.empty() ? nullptr : &done_.back(); }
    const Step* toRedo() const { return undone_.empty() ? nullptr : &undone_.back(); }

    /// How many steps can be undone.
    std::size_t depth() const { return done_.size(); }

    /// Moves a step to the other stack. `rewindTo` and `plots` are for bringing it back from there.
    void markUndone(const std::optional<Rewind>& rewindTo = {}, std::vector<Plot> plots = {});
    void markRedone(const std::optional<Rewind>& rewindTo = {}, std::vector<Plot> plots = {});

    /// Keeps only the changes to the set-up. A run that has been reset has no past to go back to.
    void forgetRun();
    void clear();

private:
    struct Open {
        int gesture = 0;
        Scenario before;
        Step step;
    };

    const Schemas& schemas_;
    std::optional<Open> open_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
};

} // namespace volery
