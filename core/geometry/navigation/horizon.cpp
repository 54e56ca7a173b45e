#include "volery/geometry/navigation/horizon.h"

#include <utility>

namespace volery {

void Horizon::clear()
{
    open_.assign(1, {0, fullTurn});
    pending_.reset();
}

double Horizon::bearing(const Vec2& direction)
{
    const double cosine = direction.x() / (std::abs(direction.x()) + std::abs(direction.y()));
    return direction.y() >= 0 ? 1 - cosine : 3 + cosine;
}

void Horizon::hide(const Vec2& first, const Vec2& last)
{
    const Stretch bearings{bearing(first), bearing(last)};
    if (bearings.begin <= bearings.end) {
        hide(bearings);
    } else {
        hide(Stretch{bearings.begin, fullTurn});
        hide(Stretch{0, bearings.end});
    }
}

void Horizon::hide(const Stretch& bearings)
{
    if (pending_ && bearings.begin <= pending_->end && pending_->begin <= bearings.end) {
        pending_
            = {std::min(pending_->begin, bearings.begin), std::max(pending_->end, bearings.end)};
        return;
    }
    takeOutPending();
    pending_ = bearings;
}

void Horizon::takeOutPending()
{
    if (!pending_)
        return;
    const auto [begin, end] = *pending_;
    pending_.reset();

    auto first = open_.begin() + static_cast<std::ptrdiff_t>(firstUpTo(begin));
    if (first != open_.end() && first->begin < begin) {
        const Stretch after{end, std::exchange(first->end, begin)};
        ++first;
        if (after.begin < after.end) {
            open_.insert(first, after);
            return;
        }
    }
    const auto last
        = std::find_if(first, open_.end(), [&](const Stretch& open) { return open.end > end; });
    if (last != open_.end())
        last->begin = std::max(last->begin, end);
    open_.erase(first, last);
}

/// One question is mostly about a place near the last, so walking on from there beats bisection.
std::size_t Horizon::firstUpTo(double bearing)
{
    std::size_t first = std::min(lastFound_, open_.size());
    while (first > 0 && open_[first - 1].end >= bearing)
        --first;
    while (first < open_.size() && open_[first].end < bearing)
        ++first;
    return lastFound_ = first;
}

bool Horizon::shows(const Stretch& bearings)
{
    takeOutPending();
    const std::size_t first = firstUpTo(bearings.begin);
    return first < open_.size() && open_[first].begin <= bearings.end;
}

bool Horizon::shows(const Vec2& point)
{
    return point == Vec2{} || shows(Stretch{bearing(point), bearing(point)});
}

bool Horizon::shows(const Box& box)
{
    takeOutPending();
    if (open_.empty() || box.contains({}))
        return !open_.empty();

    // The two corners that bound the box's outline, by which of its sides face the eye.
    const auto& [low, high] = box;
    const bool toRight = low.x() > 0;
    const bool toLeft = high.x() < 0;
    const bool above = low.y() > 0;
    const bool below = high.y() < 0;
    const Vec2 first{above || (toLeft && !below) ? high.x() : low.x(),
                     toLeft || (below && !toRight) ? high.y() : low.y()};
    const Vec2 last{below || (toLeft && !above) ? high.x() : low.x(),
                    toRight || (below && !toLeft) ? high.y() : low.y()};

    const Stretch bearings{bearing(first), bearing(last)};
    if (bearings.begin <= bearings.end)
        return shows(bearings);
    return shows(Stretch{bearings.begin, fullTurn}) || shows(Stretch{0, bearings.end});
}

} // namespace volery
