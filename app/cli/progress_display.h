#pragma once

#include "volery/base/progress.h"

#include <set>
#include <string>

namespace volery {

/// While it lives, slow work on this thread shows a bar on standard error, if that is a terminal,
/// and ends in WorkInterrupted once `stop` is requested.
class ProgressDisplay {
public:
    ProgressDisplay(std::stop_token stop, bool wanted);
    ~ProgressDisplay();

private:
    void show(std::string_view task, double share);

    bool isShown_;
    std::set<std::string, std::less<>> tasksShown_;
    ProgressObserver observer_;
};

} // namespace volery
