#include "volery/geometry/roadmap.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/horizon.h"
#include "volery/geometry/sweep.h"

namespace volery {
namespace {

/// Among many small, scattered walls every corner sees every other. So once a corner has its share
/// of links, each further one stands in for all that lie behind it within this angle.
constexpr double relayDegrees = 8;
constexpr std::size_t linksToShare = 1 << 18;
constexpr std::size_t leastShare = 24;

/// In the order in which a ray from the middle one meets them.
std::array<Vec2, 9> shiftsOf(const World& world)
{
    const double x = world.span().x();
    const double y = world.span().y();
    return {{{0, 0}, {x, 0}, {-x, 0}, {0, y}, {0, -y}, {x, y}, {-x, y}, {x, -y}, {-x, -y}}};
}

} // namespace

/// Looks round from one point at a time, cell by cell, until walls hide the rest. The horizon only
/// saves work: whether a corner is in sight is settled by the exact test that agents use.
class Roadmap::Survey {
public:
    explicit Survey(const Roadmap& map)
        : map_(map)
        , share_(std::max(leastShare, linksToShare / (map.corners_.size() + 1)))
    {
    }

    const Outlook& from(const Vec2& point)
    {
        own_ = nullptr;
        horizon_.clear();
        return lookRound(point, 0);
    }

    /// Only along the lines that graze its wall.
    const Outlook& from(const Corner& corner)
    {
        own_ = &corner;
        horizon_.clear();
        horizon_.hide(corner.leaving, -corner.arriving);
        horizon_.hide(-corner.leaving, corner.arriving);
        return lookRound(corner.position, corner.reach);
    }

private:
    const Outlook& lookRound(const Vec2& point, double reach)
    {
        outlook_.corners.clear();
        outlook_.cells.clear();
        for (period_ = 0; period_ < map_.periods(); ++period_) {
            eye_ = point - map_.shift(period_);
            const Box beside = Box::around(eye_, reach);
            const auto wanted = [&](const Box& box) {
                return box.overlaps(beside) || horizon_.shows(Box{box.low - eye_, box.high - eye_});
            };
            map_.partition_.forEachFrom(eye_, wanted, [this](int cell) { lookAt(cell); });
        }
        return outlook_;
    }

    void lookAt(int number)
    {
        outlook_.cells.push_back({number, period_});
        const Partition::Cell& cell = map_.partition_.cells()[number];
        const std::size_t linksBefore = outlook_.corners.size();
        for (const int corner : cell.corners) {
            if (isLinked(map_.corners_[corner], cell))
                outlook_.corners.push_back({corner, period_});
        }
        for (const auto& [from, to] : cell.screens)
            hideBehind(from - eye_, to - eye_);
        for (std::size_t i = std::max(linksBefore, share_); own_ && i < outlook_.corners.size();
             ++i)
            relayThrough(map_.corners_[outlook_.corners[i].corner]);
    }

    bool isLinked(const Corner& other, const Partition::Cell& cell) const
    {
        const Vec2 offset = other.position - eye_;
        const bool isBeside = other.isBeside(offset) || (own_ && own_->isBeside(offset));
        if (&other == own_ || !(isBeside || (other.isGrazedBy(offset) && horizon_.shows(offset))))
            return false;
        if (!own_)
            return map_.isClearUpTo(other.position, -offset);
        return !cell.blocks(other.position, -offset) && map_.isClear(other.position, -offset);
    }

    void hideBehind(const Vec2& from, const Vec2& to)
    {
        const double turn = cross(from, to);
        const double tolerance = skin(eye_) + 64 * hair(magnitude(from) + magnitude(to));
        if (std::abs(turn) > tolerance * magnitude(to - from)) // or else it is seen edge on
            horizon_.hide(turn > 0 ? from : to, turn > 0 ? to : from);
    }

    void relayThrough(const Corner& other)
    {
        const Vec2 offset = other.position - eye_;
        // A corner that hardly bends sees too little to stand in for anything.
        if (!own_->isBeside(offset)
            && dot(other.arriving, other.leaving) < rotated(relay_, relay_).x())
            horizon_.hide(rotated(offset, {relay_.x(), -relay_.y()}), rotated(offset, relay_));
    }

    const Roadmap& map_;
    std::size_t share_;
    Vec2 relay_ = direction(relayDegrees);
    const Corner* own_ = nullptr;
    int period_ = 0;
    Vec2 eye_; ///< As it lies to the period being looked at.
    Horizon horizon_;
    Outlook outlook_;
};

Roadmap::Roadmap(const Layout& layout)
    : layout_{.world = layout.world, .walls = layout.walls, .origin = layout.origin}
    , solids_(layout_)
    , shifts_(shiftsOf(layout.world))
    , corners_(cornersOf(solids_))
    , partition_(solids_, corners_)
    , seen_(partition_.cells().size())
{
    Survey survey(*this);
    links_.reserve(corners_.size());
    for (int corner = 0; corner < std::ssize(corners_); ++corner) {
        const Outlook& outlook = survey.from(corners_[corner]);
        links_.push_back(outlook.corners);
        for (const auto& [cell, period] : outlook.cells)
            seen_[cell].push_back({corner, period});
    }
}

bool Roadmap::suits(const Layout& layout) const
{
    return layout.world == layout_.world && layout.origin == layout_.origin
        && layout.walls == layout_.walls;
}

Roadmap::Outlook Roadmap::outlookFrom(const Vec2& point) const
{
    return Survey(*this).from(point);
}

bool Roadmap::isClear(const Vec2& from, const Vec2& offset) const
{
    return !meetsWall(solids_, lifted(from), lifted(from + offset));
}

bool Roadmap::isClearUpTo(const Vec2& from, const Vec2& offset) const
{
    const double shortfall = skin(from + offset) + 64 * hair(magnitude(from));
    const double distance = length(offset);
    return distance <= shortfall || isClear(from, offset * (1 - shortfall / distance));
}

} // namespace volery
