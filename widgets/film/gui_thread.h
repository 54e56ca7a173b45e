#pragma once

#include <functional>

namespace volery {

/// Runs `work` on the application's thread, the only one that may touch a widget. It waits for the
/// work, and throws whatever that throws.
///
/// That thread may itself be waiting for this one to end, as when the window closes. So if this
/// thread's ProgressObserver is stopped before the work has begun, it throws WorkInterrupted.
void runOnGuiThread(const std::function<void()>& work);

} // namespace volery
