#pragma once

#include "volery/plots/circular_column.h"
#include "volery/scenario/schema.h"

#include <map>
#include <optional>
#include <set>

namespace volery {

enum class Slope { Rising, Falling };

/// The mean of a metric at each level of a parameter, on its way up and on its way down.
///
/// A level is a stretch of samples over which the parameter keeps one value, and belongs to the
/// slope that led to it. Visits to one value on one slope are pooled. Beyond `mostValues` values,
/// as under a continuous ramp, they are pooled in bins. Its size does not grow with the run.
class LevelMeans {
public:
    static constexpr std::size_t mostValues = 64;
    static constexpr double mostBins = 40;

    struct Level {
        double value = 0; ///< For a bin, the mean over its samples.
        Range covers;     ///< The least and the greatest value that were pooled.
        double mean = 0;
        std::int64_t samples = 0;
    };
    struct Dot {
        std::size_t row = 0;
        Slope slope = Slope::Rising;
    };

    /// The first point of the parameter's ramp.
    struct Start {
        std::int64_t step = 0;
        double value = 0;
        bool operator==(const Start&) const = default;
    };

    /// The first `settle` of each level's steps, a share, are left out, as is all before `start`.
    explicit LevelMeans(double settle, std::optional<Start> start = {})
        : settle_(settle)
        , start_(start)
    {
    }

    const std::optional<Start>& start() const { return start_; }

    /// Takes in the rows that are new since the last call. `circular` belongs to `y`.
    void follow(const SampleColumn& steps, const SampleColumn& x, const SampleColumn& y,
                const CircularColumn* circular = nullptr);

    /// By rising value, with the level in progress as it stands.
    std::vector<Level> levels(Slope slope) const;
    bool isBinned() const { return shown_.binWidth > 0; }

    /// An even selection of at most about a thousand rows.
    const std::vector<Dot>& dots() const { return dots_; }

private:
    struct Sums {
        Range covers;
        double x = 0;
        double y = 0;
        std::int64_t samples = 0;
        Vec2 vector; ///< Of circular values, as is the next.
        Range periods{0, 0};

        void add(const Sums& other);
    };

    /// By slope, and by value or bin.
    struct Pools {
        std::map<std::pair<Slope, double>, Sums> sums;
        std::set<double> values; ///< Until there are bins.
        std::optional<Range> covers;
        double binWidth = 0;

        void add(Slope slope, const Sums& level);
    };

    std::optional<Sums> sumsOf(const SampleColumn& steps, const SampleColumn& x,
                               const SampleColumn& y, const CircularColumn* circular) const;
    void passOverPast(const SampleColumn& steps, const SampleColumn& x);
    void turn(Slope slope);

    const MetricDefinition* circularMetric_ = nullptr;
    double settle_;
    std::optional<Start> start_;
    Pools finished_;
    Pools shown_;
    std::size_t begin_ = 0; ///< Of the level in progress.
    std::size_t end_ = 0;
    std::optional<double> lastValue_;
    std::optional<Slope> slope_; ///< Unknown until the parameter has moved.
    std::vector<Dot> dots_;
    std::size_t stride_ = 1;
};

} // namespace volery
