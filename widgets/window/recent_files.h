#pragma once

#include "widgets/gallery/card.h"

#include <functional>

class QMenu;

namespace volery {

// The files that were last opened or saved, by any window, newest first.

void noteRecentFile(const std::filesystem::path& file);

/// Those that can be found.
std::vector<Card> recentCards();

/// Has `menu` list them whenever it opens. One that cannot be found is greyed but kept, as its disk
/// may come back.
void listRecentFiles(QMenu& menu, const std::function<void(const std::filesystem::path&)>& open);

} // namespace volery
