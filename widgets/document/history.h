#pragma once

#include "volery/engine/state.h"
#include "widgets/document/run_values.h"

#include <QString>

namespace volery {

/// What can be undone and redone. It hears of an edit only once the run has accepted it, which is
/// why it is no QUndoStack: that takes a command as done when it is pushed.
class History {
public:
    struct Step {
        QString text;
        Edits forward;
        Edits backward;
        RunValues runValues;
        Snapshot
            rewindTo; ///< Undoes actions on the agents; `backward` is then for the set-up alone.
    };

    /// The most that steps' states may take together. Beyond it, the oldest actions become final.
    static constexpr std::size_t mostBytes = std::size_t{512} << 20;

    explicit History(const Schemas& schemas);

    /// Call it before `edits` are applied to `setUp`. Edits of one `gesture` make one step.
    void note(int gesture, const QString& text, const Edits& edits, const RunValues& runValues,
              const Scenario& setUp, const Snapshot& rewindTo);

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

    void markUndone();
    void markRedone(const Snapshot& rewindTo);

    /// For a new run, which has no past to go back to.
    void forgetRun();
    void clear();

private:
    struct Open {
        int gesture = 0;
        Scenario before;
        Step step;
    };

    void keep(Step step);

    const Schemas& schemas_;
    std::optional<Open> open_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
};

} // namespace volery
