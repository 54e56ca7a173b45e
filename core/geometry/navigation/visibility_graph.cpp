#include "volery/geometry/navigation/visibility_graph.h"

#include "volery/base/progress.h"
#include "volery/geometry/angle.h"
#include "volery/geometry/edges.h"
#include "volery/geometry/navigation/horizon.h"
#include "volery/geometry/walls/collision.h"
#include "volery/geometry/walls/layout_changes.h"

#include <numeric>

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

/// The lines that an earlier graph found clear. Those that pass no change need no new test, which
/// halves the work among scattered walls, where every corner sees the change and looks round again.
class ClearLines {
public:
    ClearLines(const VisibilityGraph& graph, const VisibilityGraph& old,
               const std::vector<Box>& changed)
        : old_(old)
        , oldCorners_(graph.corners().size(), -1)
        , linkedTo_(old.corners().size() * old.periods(), -1)
    {
        if (graph.periods() != old.periods())
            return;
        const auto placeOf = [&](int corner) { return old.corners()[corner].position; };
        std::vector<int> order(old.corners().size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, placeOf);
        for (std::size_t corner = 0; corner < oldCorners_.size(); ++corner) {
            const Vec2& place = graph.corners()[corner].position;
            const auto found = std::ranges::lower_bound(order, place, {}, placeOf);
            if (found != order.end() && placeOf(*found) == place)
                oldCorners_[corner] = *found;
        }
        for (const Box& box : changed) {
            for (int period = 0; period < graph.periods(); ++period)
                changed_.push_back(box.shifted(graph.shift(period)));
        }
    }

    /// Corners are given by their numbers in the new graph.
    void lookFrom(int corner)
    {
        own_ = oldCorners_[corner];
        if (own_ < 0)
            return;
        for (const VisibilityGraph::Link& link : old_.linksTo(own_))
            linkedTo_[placeInList(link.corner, link.period)] = own_;
    }

    /// Whether the line from `corner` along `way`, to the one looked from, is known to be clear.
    bool include(int corner, int period, const Vec2& way) const
    {
        const int before = oldCorners_[corner];
        if (own_ < 0 || before < 0 || linkedTo_[placeInList(before, period)] != own_)
            return false;
        const Vec2& from = old_.corners()[before].position;
        const Box pathBounds = Box::between(from, from + way);
        return std::ranges::none_of(changed_, [&](const Box& box) {
            return box.overlaps(pathBounds) && box.clip(from, way);
        });
    }

private:
    std::size_t placeInList(std::size_t corner, int period) const
    {
        return corner * old_.periods() + period;
    }

    const VisibilityGraph& old_;
    std::vector<int> oldCorners_; ///< -1 for a new one.
    std::vector<int> linkedTo_;   ///< By old corner and period: the last one that had it in sight.
    std::vector<Box> changed_;    ///< With their copies round a wrapped world.
    int own_ = -1;
};

} // namespace

/// Looks round from one point at a time, cell by cell, until walls hide the rest. The horizon only
/// saves work: whether a corner is in sight is settled by the exact test that agents use.
class VisibilityGraph::Scan {
public:
    /// A rough one leaves out the exact test, and lets no corner stand in for others.
    explicit Scan(const VisibilityGraph& graph, bool isRough = false)
        : graph_(graph)
        , isRough_(isRough)
        , share_(isRough ? std::numeric_limits<std::size_t>::max() : graph.shareOfLinks())
    {
    }

    const VisibleSet& from(const Vec2& point)
    {
        own_ = nullptr;
        horizon_.clear();
        return lookRound(point, 0);
    }

    /// Only along the lines that graze its wall.
    const VisibleSet& from(const Corner& corner, const ClearLines* known = nullptr)
    {
        known_ = known;
        own_ = &corner;
        horizon_.clear();
        horizon_.hide(corner.leaving, -corner.arriving);
        horizon_.hide(-corner.leaving, corner.arriving);
        return lookRound(corner.position, corner.reach);
    }

private:
    const VisibleSet& lookRound(const Vec2& point, double reach)
    {
        visible_.corners.clear();
        visible_.cells.clear();
        // A leg need be no longer than the world, which spares over half of its wrapped copies.
        const Vec2 span = footprint(graph_.solids_.world()).size();
        const Box legs = graph_.periods() > 1 ? Box{-span, span} : Box::everywhere();
        for (period_ = 0; period_ < graph_.periods(); ++period_) {
            eye_ = point - graph_.shift(period_);
            const Box beside = Box::around(eye_, reach);
            const auto wanted = [&](const Box& box) {
                const Box relative{box.low - eye_, box.high - eye_};
                return box.overlaps(beside)
                    || (relative.overlaps(legs) && horizon_.shows(relative));
            };
            graph_.partition_.forEachFrom(eye_, wanted, [this](int cell) { lookAt(cell); });
        }
        return visible_;
    }

    void lookAt(int number)
    {
        visible_.cells.push_back({number, period_});
        const Partition::Cell& cell = graph_.partition_.cells()[number];
        const std::size_t linksBefore = visible_.corners.size();
        for (const int corner : cell.corners) {
            const Corner& other = graph_.corners_[corner];
            if (isLinked(corner, cell))
                visible_.corners.push_back({{corner, period_}, length(eye_ - other.position)});
        }
        for (const auto& [from, to] : cell.occluders)
            hideBehind(from - eye_, to - eye_);
        for (std::size_t i = std::max(linksBefore, share_); own_ && i < visible_.corners.size();
             ++i)
            relayThrough(graph_.corners_[visible_.corners[i].corner]);
    }

    bool isLinked(int corner, const Partition::Cell& cell)
    {
        const Corner& other = graph_.corners_[corner];
        const Vec2 offset = other.position - eye_;
        const bool isBeside = other.isBeside(offset) || (own_ && own_->isBeside(offset));
        if (&other == own_ || !(isBeside || (other.isGrazedBy(offset) && horizon_.shows(offset))))
            return false;
        if (!own_)
            return isClearUpTo(graph_.solids_, other.position, -offset);
        return isRough_
            || (!cell.blocks(other.position, -offset)
                && ((known_ && known_->include(corner, period_, -offset))
                    || isClear(graph_.solids_, other.position, -offset)));
    }

    void hideBehind(const Vec2& from, const Vec2& to)
    {
        const double turn = cross(from, to);
        const double tolerance = skin(eye_) + 64 * roundingError(magnitude(from) + magnitude(to));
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

    const VisibilityGraph& graph_;
    bool isRough_;
    std::size_t share_;
    Vec2 relay_ = direction(relayDegrees);
    const Corner* own_ = nullptr;
    const ClearLines* known_ = nullptr;
    int period_ = 0;
    Vec2 eye_; ///< As it lies to the period being looked at.
    Horizon horizon_;
    VisibleSet visible_;
};

/// Reuses what still holds of an earlier graph. A scan reads nothing but the cells that it looks at
/// and the walls in them, so if none of those has changed, it would find the same again.
class VisibilityGraph::Reuse {
public:
    Reuse(VisibilityGraph& graph, const VisibilityGraph& old)
        : graph_(graph)
        , old_(old)
        , oldCorners_(graph.corners_.size(), -1)
        , newCorners_(old.corners_.size(), -1)
        , newCells_(old.partition_.cells().size(), -1)
        , mostLinks_(graph.shareOfLinks() == old.shareOfLinks()
                         ? std::numeric_limits<std::size_t>::max()
                         : std::min(graph.shareOfLinks(), old.shareOfLinks()))
        , changed_(changedBoxes())
        , clearLines_(graph, old, changed_)
    {
        for (const Partition::Match& match : graph.partition_.matchesWith(old.partition_)) {
            const Partition::Cell& cell = graph.partition_.cells()[match.own];
            const Partition::Cell& before = old.partition_.cells()[match.other];
            const auto isSame = [&](int a, int b) { return graph.corners_[a] == old.corners_[b]; };
            if (cell.occluders != before.occluders
                || !std::ranges::equal(cell.corners, before.corners, isSame)
                || std::ranges::any_of(changed_,
                                       [&](const Box& box) { return box.overlaps(match.box); }))
                continue;
            newCells_[match.other] = match.own;
            for (std::size_t index = 0; index < cell.corners.size(); ++index) {
                oldCorners_[cell.corners[index]] = before.corners[index];
                newCorners_[before.corners[index]] = cell.corners[index];
            }
        }
        graph.links_.items.reserve(old.links_.items.size() * 9 / 8);
        graph.visibleCells_.items.reserve(old.visibleCells_.items.size() * 9 / 8);
    }

    /// Gives a corner its old visible set, or returns false.
    bool copyVisibleSet(int corner) const
    {
        const int before = oldCorners_[corner];
        const auto isKept
            = [&](const VisibleCell& inSight) { return newCells_[inSight.cell] >= 0; };
        if (before < 0 || old_.links_[before].size() > mostLinks_
            || !std::ranges::all_of(old_.visibleCells_[before], isKept))
            return false;
        for (const Link& link : old_.links_[before])
            graph_.links_.items.push_back({{newCorners_[link.corner], link.period}, link.length});
        for (const auto& [cell, period] : old_.visibleCells_[before])
            graph_.visibleCells_.items.push_back({newCells_[cell], period});
        return true;
    }

    /// For a corner that has to look round again.
    const ClearLines& clearLinesFrom(int corner)
    {
        clearLines_.lookFrom(corner);
        return clearLines_;
    }

private:
    /// Wide enough for the lines to corners that lie beside one another, which may pass through
    /// cells that are not looked at.
    std::vector<Box> changedBoxes() const
    {
        double reach = 0;
        for (const Corner& corner : old_.corners_)
            reach = std::max(reach, corner.reach);
        std::vector<Box> boxes;
        for (const Box& place : changedPlaces(old_.terrain_->layout(), graph_.terrain_->layout())) {
            for (int period = 0; period < graph_.periods(); ++period) {
                const Box box = place.shifted(graph_.shift(period)).padded(reach);
                if (box.overlaps(footprint(graph_.solids_.world())))
                    boxes.push_back(box);
            }
        }
        return boxes;
    }

    VisibilityGraph& graph_;
    const VisibilityGraph& old_;

    // -1 for what has changed.
    std::vector<int> oldCorners_;
    std::vector<int> newCorners_;
    std::vector<int> newCells_;

    std::size_t mostLinks_; ///< With more, the two scans would relay through different corners.
    std::vector<Box> changed_;
    ClearLines clearLines_;
};

VisibilityGraph::VisibilityGraph(std::shared_ptr<const Terrain> terrain,
                                 const VisibilityGraph* previous)
    : terrain_(std::move(terrain))
    , solids_(terrain_->solids())
    , shifts_(shiftsOf(solids_.world()))
    , corners_(cornersOf(solids_))
    , partition_(solids_, corners_)
{
    std::optional<Reuse> reuse;
    if (previous)
        reuse.emplace(*this, *previous);
    Scan scan(*this);
    for (int corner = 0; corner < std::ssize(corners_); ++corner) {
        if (corner % 16 == 0)
            reportProgress("Finding ways", corner / static_cast<double>(corners_.size()));
        if (!reuse || !reuse->copyVisibleSet(corner)) {
            const auto& [corners, cells]
                = scan.from(corners_[corner], reuse ? &reuse->clearLinesFrom(corner) : nullptr);
            links_.items.insert(links_.items.end(), corners.begin(), corners.end());
            visibleCells_.items.insert(visibleCells_.items.end(), cells.begin(), cells.end());
        }
        links_.close();
        visibleCells_.close();
    }
    findSeen();
}

std::size_t VisibilityGraph::shareOfLinks() const
{
    return std::max(leastShare, linksToShare / (corners_.size() + 1));
}

void VisibilityGraph::findSeen()
{
    seen_.starts.assign(partition_.cells().size() + 1, 0);
    for (const VisibleCell& inSight : visibleCells_.items)
        ++seen_.starts[inSight.cell + 1];
    std::partial_sum(seen_.starts.begin(), seen_.starts.end(), seen_.starts.begin());
    seen_.items.resize(visibleCells_.items.size());
    std::vector<std::size_t> next = seen_.starts;
    for (int corner = 0; corner < std::ssize(corners_); ++corner) {
        for (const auto& [cell, period] : visibleCells_[corner])
            seen_.items[next[cell]++] = {corner, period};
    }
}

bool VisibilityGraph::suits(const Layout& layout) const
{
    return haveSameWalls(layout, terrain_->layout());
}

VisibilityGraph::VisibleSet VisibilityGraph::visibleFrom(const Vec2& point) const
{
    return Scan(*this).from(point);
}

VisibilityGraph::VisibleSet VisibilityGraph::roughlyVisibleFrom(const Corner& corner) const
{
    return Scan(*this, true).from(corner);
}

bool isClear(const Solids& solids, const Vec2& from, const Vec2& offset)
{
    return !meetsWall(solids, lifted(from), lifted(from + offset));
}

bool isClearUpTo(const Solids& solids, const Vec2& from, const Vec2& offset)
{
    const double shortfall = skin(from + offset) + 64 * roundingError(magnitude(from));
    const double distance = length(offset);
    return distance <= shortfall || isClear(solids, from, offset * (1 - shortfall / distance));
}

} // namespace volery
