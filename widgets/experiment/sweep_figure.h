#pragma once

#include "volery/sweep/chart.h"

class QFont;

namespace volery {

/// The ending chooses PDF or PNG, and the sweep and its scenario travel inside. Returns a notice
/// if a file was moved out of the way. Throws InputError or RunError.
std::vector<std::string> writeSweepFigure(const std::filesystem::path& file,
                                          const SweepChart& chart, const SweepResults& results,
                                          const QFont& font);

} // namespace volery
