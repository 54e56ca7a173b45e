#pragma once

#include <filesystem>

class QFileDialog;

namespace volery {

/// Runs the dialog, and keeps the chosen file's folder in the setting `folderKey`. Empty if it is
/// cancelled.
std::filesystem::path chosenIn(QFileDialog& dialog, const char* folderKey);

} // namespace volery
