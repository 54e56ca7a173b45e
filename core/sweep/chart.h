#pragma once

#include "volery/plots/diagram.h"
#include "volery/sweep/results.h"

namespace volery {

/// Which slice of a sweep's results to show.
struct ChartChoice {
    std::size_t quantity = 0;          ///< Among `quantitiesOf`.
    std::optional<std::size_t> along;  ///< The sweep's axis that runs from left to right.
    std::optional<std::size_t> across; ///< The one that gives a curve, or a row, for each level.
    bool isMap = false;
    std::vector<std::int64_t> levels; ///< Where each of the other axes is held.

    /// The axis with the most levels against the stop time, if there is one, or the first metric.
    /// Another axis makes a map if it has too many levels for curves.
    static ChartChoice usualFor(const Experiment& experiment);
};

/// Results as they are to be drawn: all that the window and a figure need to know.
struct SweepChart {
    struct Replicate {
        std::int64_t run = 0;
        double value = 0;
    };

    /// A mean with its interval, a median, or a cell of a map.
    struct Point {
        std::int64_t combination = 0;
        int row = 0;
        double x = 0;
        Diagram::Point place; ///< Where it is drawn. A curve's point without a value is at the top.
        Estimate estimate;    ///< Of a median, only the count.
        std::optional<double> value;
        std::int64_t runs = 0;
        bool followsGap = false;           ///< No line leads to it.
        std::vector<Replicate> replicates; ///< The first few, and none on a map.

        /// Whether its value leaves runs out, and so may be biased.
        bool isPartial() const { return value && estimate.count < runs; }
    };

    Diagram diagram;
    std::vector<Point> points; ///< Row by row, from the left.

    /// Once any run has timed out, all stop times are medians, so that they can be compared.
    bool showsMedians = false;
};

SweepChart chartOf(const SweepResults& results, const ChartChoice& choice);

} // namespace volery
