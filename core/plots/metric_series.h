#pragma once

#include "volery/plots/circular_column.h"
#include "volery/run/sample.h"

#include <map>
#include <optional>
#include <span>
#include <string>

namespace volery {

/// Every sample of a run, a row each in order of step, and a column for each name. For use by one
/// thread at a time, even when constant.
class MetricSeries {
public:
    /// From now on, a sample's readings have these names. Other columns go, and a new one is
    /// unmeasured in the rows so far.
    void watch(const std::vector<std::string>& names);

    /// A step that is not beyond the last, as a run repeats after a seek, gets no row.
    void add(const Sample& sample);
    void cutAfter(std::int64_t step);

    /// Measures unmeasured columns: `samples` are of consecutive rows, with readings for `names`.
    void fillIn(const std::vector<std::string>& names, std::span<const Sample> samples);

    /// Puts the rows of `past`, which has the same columns, before the first.
    void prepend(MetricSeries past);

    /// The columns that have yet to be filled in, and in how many of the first rows.
    std::vector<std::string> unmeasured() const;
    std::size_t unmeasuredRows() const;

    std::size_t size() const { return steps_.size(); }
    const std::vector<std::string>& names() const { return names_; }
    const SampleColumn& steps() const { return steps_; }
    const SampleColumn& times() const { return times_; }

    const World& worldAt(std::size_t row) const
    {
        return std::prev(worlds_.upper_bound(steps_[row]))->second;
    }

    /// Also "step" and "time". Null if there is none. With `smoothing`, each row has the mean over
    /// that many steps, in which a sample counts for the steps since the one before it. So the mean
    /// of a flow is exact, however the samples are thinned.
    const SampleColumn* column(const std::string& name, std::int64_t smoothing = 0) const;

    /// Null unless the name is that of a heading or a coordinate.
    const CircularColumn* circular(const std::string& name) const;

    /// At `step`, if that has a row or was the last to be repeated; else at the row before, or NaN.
    /// Without a step, at the last row.
    double valueAt(std::optional<std::int64_t> step, const std::string& name,
                   std::int64_t smoothing = 0) const;

    /// The row of the last sample that is not after `step`, or the last of all.
    std::optional<std::size_t> rowAt(std::optional<std::int64_t> step) const;

    /// Between rows and beyond them, time is taken to pass evenly.
    double timeAt(double step) const;
    double stepAt(double time) const;

    /// Changes whenever a row does, but not when one is added. Only copies share a value, until one
    /// is detached.
    std::uint64_t revision() const { return revision_; }
    void detach() { revision_ = newRevision(); }

    std::size_t bytes() const;

private:
    struct Named {
        SampleColumn values;
        std::size_t unmeasuredRows = 0;
        mutable std::map<std::int64_t, SampleColumn> smoothed; ///< Extended when asked for.
        mutable CircularColumn circular;                       ///< Likewise.

        /// Drops what was derived from `row` on.
        void forgetFrom(std::size_t row);
    };

    static std::uint64_t newRevision();

    SampleColumn steps_;
    SampleColumn times_;
    std::map<double, World> worlds_; ///< By the step from which each holds.
    std::vector<std::string> names_;
    std::vector<Named> columns_;
    std::optional<Sample> repeated_;
    std::uint64_t revision_ = newRevision();
};

} // namespace volery
