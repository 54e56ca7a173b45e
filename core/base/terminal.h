#pragma once

#include <chrono>
#include <string_view>

namespace volery {

// One line on standard error that is drawn again and again, and wiped before anything is printed.

/// Whether standard error is a terminal.
bool hasStatusLine();

/// Whether a user at a terminal, or another program, reads it. A desktop only logs or drops it.
bool isErrorOutputRead();

void showStatusLine(std::string_view text);

/// A signal handler may call it.
void wipeStatusLine();

/// Since it was last drawn.
std::chrono::steady_clock::duration ageOfStatusLine();

} // namespace volery
