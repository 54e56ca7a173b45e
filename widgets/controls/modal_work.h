#pragma once

#include <functional>

class QString;
class QWidget;

namespace volery {

/// Does `work` on another thread, and waits for it. If that takes long, a dialog shows its progress
/// and offers to cancel. False if it was cancelled. Throws what `work` throws. `window` may be
/// null.
bool workModally(QWidget* window, const QString& title, const std::function<void()>& work);

} // namespace volery
