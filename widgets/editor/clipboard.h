#pragma once

#include "volery/geometry/vector.h"

#include <optional>

namespace volery {

class Document;

// Walls, markers and zones travel as the text of a scenario, so they can be pasted into a file too.

/// False if nothing of those is selected.
bool copySelection(const Document& document);

/// Pastes the items with their middle near `at`, moved by whole `step`s. Without `at`, they go
/// where they were copied from.
void paste(Document& document, const std::optional<Vec2>& at, double step);

void duplicateSelection(Document& document, const Vec2& offset);

} // namespace volery
