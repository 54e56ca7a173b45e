#pragma once

#include "volery/run/extent.h"
#include "widgets/document/edit_log.h"
#include "widgets/document/run_values.h"

#include <QString>

#include <functional>

namespace volery {

/// What can be undone and redone. It hears of an edit only once the run has accepted it, which is
/// why it is no QUndoStack: that takes a command as done when it is pushed.
class History {
public:
    /// What an edit in the timeline's past, or the undoing of that, has put out of force.
    struct Branch {
        Scenario setUp;
        EditLog editLog;
        std::shared_ptr<const Future> future;
    };

    /// Where the run goes back to, for what no edit can undo: an action on the agents, or a branch.
    struct Return {
        Moment moment;
        std::shared_ptr<const Branch> branch;
    };

    /// Changes something that the run does not depend on, and changes it back when called again.
    /// False if it could not.
    using Toggle = std::function<bool()>;

    struct Step {
        QString text;
        Edits forward;
        Edits backward;
        RunValues runValues;
        std::optional<Return> rewindTo; ///< `backward` is then for the set-up alone.

        /// As they were on the step's other side, since they follow what it renames and removes.
        std::vector<Plot> plots;

        Toggle toggle; ///< If set, it is all that the step does.
    };

    explicit History(const Schemas& schemas);

    /// Call it before `edits` are applied to `setUp`. Edits of one `gesture` make one step.
    void note(int gesture, const QString& text, const Edits& edits, const RunValues& runValues,
              const Scenario& setUp, const std::vector<Plot>& plots,
              const std::optional<Return>& rewindTo);

    /// A whole step, which has been made. No other may be open.
    void add(Step step);

    /// The gesture whose step is still being gathered.
    std::optional<int> openGesture() const;

    /// Ends that step, with the set-up as it has left it. One that changed nothing is dropped.
    void close(const Scenario& setUp);

    /// Ends that step and hands it over without keeping it.
    std::optional<Step> withdraw(const Scenario& setUp);

    /// Null if there is none.
    const Step* toUndo() const { return done_.empty() ? nullptr : &done_.back(); }
    const Step* toRedo() const { return undone_.empty() ? nullptr : &undone_.back(); }

    /// How many steps can be undone.
    std::size_t depth() const { return done_.size(); }

    /// `rewindTo` and `plots` are what would reverse the undo or redo in its turn.
    void markUndone(const std::optional<Return>& rewindTo = {}, std::vector<Plot> plots = {});
    void markRedone(const std::optional<Return>& rewindTo = {}, std::vector<Plot> plots = {});

    /// For a new run, which has no past to go back to.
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
