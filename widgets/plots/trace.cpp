#include "widgets/plots/trace.h"

#include <algorithm>
#include <cmath>

namespace volery {

void Trace::add(const Point& point)
{
    while (point.step / stepsPerSpan_ >= mostSpans) {
        const std::vector<Point> kept = points();
        spans_.clear();
        stepsPerSpan_ *= 2;
        for (const Point& earlier : kept)
            file(earlier);
    }
    file(point);
    if (!latest_)
        first_ = point;
    latest_ = point;
}

void Trace::cutAfter(std::int64_t step)
{
    const std::vector<Point> old = points();
    *this = {};
    for (const Point& point : old) {
        if (point.step <= step)
            add(point);
    }
}

std::vector<Trace::Point> Trace::points() const
{
    std::vector<Point> result;
    for (const Span& span : spans_) {
        for (const std::optional<Point>& point : {span.lowest, span.highest, span.gap}) {
            if (point)
                result.push_back(*point);
        }
    }
    if (latest_)
        result.insert(result.end(), {first_, *latest_});
    std::ranges::sort(result, {}, &Point::step);
    result.erase(std::ranges::unique(result, {}, &Point::step).begin(), result.end());
    return result;
}

void Trace::file(const Point& point)
{
    const auto index = static_cast<std::size_t>(point.step / stepsPerSpan_);
    spans_.resize(std::max(spans_.size(), index + 1));
    Span& span = spans_[index];
    if (std::isnan(point.y)) {
        span.gap = span.gap.value_or(point);
        return;
    }
    // A level span keeps both its ends, so that a step up or down stays upright.
    if (!span.lowest || point.y < span.lowest->y)
        span.lowest = point;
    if (!span.highest || point.y >= span.highest->y)
        span.highest = point;
}

} // namespace volery
