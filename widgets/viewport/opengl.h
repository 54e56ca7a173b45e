#pragma once

#include <QString>

#include <optional>

namespace volery {

/// Asks for the kind of context that the viewport needs. Call it before making the QApplication.
void requestOpenGl();

/// Why this display cannot show the viewport, or nothing if it can.
std::optional<QString> openGlProblem();

} // namespace volery
