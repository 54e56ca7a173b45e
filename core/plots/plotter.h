#pragma once

#include "volery/plots/bins.h"
#include "volery/plots/level_means.h"
#include "volery/plots/metric_series.h"
#include "volery/plots/plot_design.h"
#include "volery/run/extent.h"

#include <memory>

namespace volery {

struct State;

/// The values behind each histogram's metrics at one step, in rising order.
struct Distributions {
    std::int64_t step = 0;
    std::map<std::string, std::shared_ptr<const std::vector<double>>> values;

    std::span<const double> of(const std::string& metric) const;
};

/// Of these metrics, which must have a value for each agent.
Distributions distributionsOf(const State& state, const std::vector<std::string>& metrics);

/// What plots know of a run, be it the present one or one that was pinned.
struct PlottedRun {
    std::string name;   ///< Of a pinned one, as is the next.
    std::string origin; ///< Its scenario, seed and program version, in a line.
    MetricSeries series;
    Distributions distributions;

    /// By path, where its latest ramp began. Its loop starts there.
    std::map<std::string, LevelMeans::Start> rampStarts;

    /// A ramp that has ended since stays noted.
    void noteRampsOf(const Scenario& inForce);
};

/// What one plot is to show, and how much room it has.
struct PlotRequest {
    const PlottedRun* run = nullptr;
    std::vector<const PlottedRun*> ghosts;
    std::span<const EventMark> marks;
    std::span<const Ramp> ramps;      ///< An axis has room for its ramp's values from the start.
    std::optional<Range> times;       ///< The part of the run to show. Default: all.
    std::optional<std::int64_t> step; ///< Where the run stands. Default: at its last sample.
    bool glides = false; ///< The time axis grows steadily, and not from one round end to the next.
    int dots = 400;      ///< How many lines fit side by side.
    int divisions = 2;   ///< Of the upright axes.
};

/// Works out one plot's diagram, again and again, at a cost that does not grow with the run.
class Plotter {
public:
    explicit Plotter(PlotDesign design);

    const PlotDesign& design() const { return design_; }
    Diagram draw(const PlotRequest& request);

    /// Of a plot against a parameter. Null if the run has not measured both.
    const LevelMeans* levelsOf(const PlottedRun& run, const std::string& metric);

    /// Of a histogram, as last drawn.
    const Bins& bins() const { return bins_; }

private:
    /// One metric of one run.
    struct Source {
        const PlottedRun& run;
        const PlotDesign::Measure& measure;
        Diagram::Ink ink;

        Diagram::Curve curve(Diagram::Form form) const;
    };

    std::vector<Source> sources(const PlotRequest& request) const;
    Diagram::Curve headOf(const Source& source, const PlotRequest& request) const;
    void drawOverTime(Diagram& diagram, const PlotRequest& request) const;
    void drawAgainstMetric(Diagram& diagram, const PlotRequest& request) const;
    void drawLoop(Diagram& diagram, const PlotRequest& request);
    void drawLoopOf(Diagram& diagram, const Source& source, const LevelMeans& means) const;
    void drawHistogram(Diagram& diagram, const PlotRequest& request);
    void addLegend(Diagram& diagram, const PlotRequest& request) const;
    void fitUprightAxis(Diagram& diagram, bool isRight, const PlotRequest& request) const;

    PlotDesign design_;
    std::map<std::pair<std::uint64_t, std::string>, LevelMeans>
        levels_; ///< By revision and metric.
    Bins bins_;
    double topValue_ = 0; ///< A histogram's axes hold still while its bars fit them fairly.
    double topShare_ = 0;
};

} // namespace volery
