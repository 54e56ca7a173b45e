#pragma once

#include "widgets/gallery/card.h"

#include <functional>

class QMenu;

namespace volery {

// The files that were last opened or saved, by any window, newest first.

/// Each has a list of its own.
enum class Recent { Scenarios, SweepFolders };

void noteRecentFile(Recent list, const std::filesystem::path& file);

/// The scenarios that can be found.
std::vector<Card> recentCards();

/// Has `menu` list them whenever it opens. One that cannot be found is greyed but kept, as its disk
/// may come back.
void listRecentFiles(Recent list, QMenu& menu,
                     const std::function<void(const std::filesystem::path&)>& open);

} // namespace volery
