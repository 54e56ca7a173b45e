#include "volery/geometry/horizon.h"

namespace volery {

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
    const auto first = std::ranges::upper_bound(open_, bearings.begin, {}, &Stretch::end);
    const auto last = std::ranges::lower_bound(open_, bearings.end, {}, &Stretch::begin);
    if (first >= last)
        return;
    const Stretch before{first->begin, bearings.begin};
    const Stretch after{bearings.end, std::prev(last)->end};
    auto place = open_.erase(first, last);
    for (const Stretch& rest : {after, before}) {
        if (rest.begin < rest.end)
            place = open_.insert(place, rest);
    }
}

bool Horizon::shows(const Stretch& bearings) const
{
    const auto first = std::ranges::lower_bound(open_, bearings.begin, {}, &Stretch::end);
    return first != open_.end() && first->begin <= bearings.end;
}

bool Horizon::shows(const Vec2& point) const
{
    return point == Vec2{} || shows(Stretch{bearing(point), bearing(point)});
}

bool Horizon::shows(const Box& box) const
{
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
