#pragma once

#include "volery/scenario/items.h"

#include <QString>

namespace volery {

class Document;

/// Why the set-up or the run could not follow `ramp` all the way. Empty if both can.
QString faultOfRamp(const Document& document, Ramp ramp);

/// Adds it, in place of any ramp on its path, as one step of the history.
bool putRamp(Document& document, Ramp ramp, const QString& caption);

/// One step of the history. Each value stays where its ramp has taken it.
void removeRamps(Document& document, const std::vector<std::string>& paths);

} // namespace volery
