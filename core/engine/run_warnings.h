#pragma once

#include "volery/engine/state.h"

namespace volery {

/// Notices when a run loses agents in a way that its scenario did not ask for.
class RunWarnings {
public:
    /// Starts from the totals that `state` has, since their causes can no longer be seen.
    void watch(const State& state);

    /// Adds a text for each kind of loss that has happened since the last call or `watch`, and has
    /// had none before. It holds no step or count, so that a sweep can give it once for all runs.
    void notice(const State& state, std::vector<std::string>& texts);

private:
    std::int64_t droppedBirths_ = 0;
    std::int64_t crushed_ = 0;
    bool toldOfDropping_ = false;
    bool toldOfCrushing_ = false;
};

} // namespace volery
