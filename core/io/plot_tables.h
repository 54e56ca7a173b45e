#pragma once

#include "volery/plots/plotter.h"

namespace volery {

class OutputFile;

/// The three shapes that the numbers behind plots take.
enum class PlotTable {
    Samples, ///< Of plots against time or a metric.
    Levels,  ///< Of plots against a parameter.
    Bins,    ///< Of histograms.
};

/// The tables that these plots fill, in that order. Among several plots, a loop also fills the
/// first.
std::vector<PlotTable> tablesOf(const std::vector<Plotter>& plots);

/// Writes one as CSV, with every digit. With pinned runs, a last column names them.
void writePlotTable(OutputFile& file, PlotTable table, std::vector<Plotter>& plots,
                    const PlotRequest& request);

} // namespace volery
