#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace volery {

/// The points of one curve, bounded in number however long the run. Steps fall into equal spans,
/// which double in length as needed, and each span keeps its lowest and highest samples and a gap.
/// So every point is a true sample, and no peak is lost.
class Trace {
public:
    struct Point {
        std::int64_t step = 0;
        double x = 0;
        double y = 0; ///< NaN for a gap.
    };

    static constexpr std::int64_t mostSpans = 512;

    /// Steps count from 0, and go back only after `cutAfter`.
    void add(const Point& point);

    /// Forgets the points of later steps, so that they can be added anew.
    void cutAfter(std::int64_t step);

    /// In order of step, from the first to the latest.
    std::vector<Point> points() const;
    const std::optional<Point>& latest() const { return latest_; }

private:
    struct Span {
        std::optional<Point> lowest;
        std::optional<Point> highest;
        std::optional<Point> gap;
    };

    void file(const Point& point);

    std::vector<Span> spans_;
    std::int64_t stepsPerSpan_ = 1;
    Point first_;
    std::optional<Point> latest_;
};

} // namespace volery
