#pragma once

#include "widgets/window/main_window.h"

namespace volery::bench {

/// The body of `main` for a benchmark of the real window, whose argument is the number of rounds.
int runWithDisplay(int argc, char** argv, void (*run)(int rounds));

/// Shown at 1366 x 720, and paused.
std::unique_ptr<MainWindow> windowOn(const Scenario& scenario);

/// The longest that an event has held the GUI thread since the last call, not counting painting.
double takeLongestEventMilliseconds();

} // namespace volery::bench
