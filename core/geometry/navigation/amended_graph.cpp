#include "volery/geometry/navigation/amended_graph.h"

#include "volery/base/progress.h"

namespace volery {
namespace {

/// Whether walls hide so little that trying every corner is quicker than looking round.
bool hidesLittle(const VisibilityGraph& graph)
{
    const std::size_t corners = graph.corners().size();
    std::size_t links = 0;
    for (int corner = 0; corner < std::ssize(graph.corners()); ++corner)
        links += graph.linksTo(corner).size();
    return 32 * links >= corners * corners * graph.periods();
}

} // namespace

AmendedGraph::AmendedGraph(std::shared_ptr<const VisibilityGraph> base)
    : base_(std::move(base))
    , baseCorners_(static_cast<int>(base_->corners().size()))
{
}

AmendedGraph::AmendedGraph(std::shared_ptr<const VisibilityGraph> base, Solids added,
                           std::shared_ptr<const Terrain> whole)
    : base_(std::move(base))
    , baseCorners_(static_cast<int>(base_->corners().size()))
    , added_(std::move(added))
    , whole_(std::move(whole))
    , triesAll_(hidesLittle(*base_))
    , links_(baseCorners_)
    , seen_(triesAll_ ? 1 : base_->partition().cells().size())
{
    // An added wall also gives more corners to a round wall that it comes close to.
    std::vector<Corner> corners = cornersOf(whole_->solids());
    const Partition& partition = base_->partition();
    std::erase_if(corners, [&](const Corner& corner) {
        return std::ranges::any_of(partition.cells()[partition.cellAt(corner.position)].corners,
                                   [&](int known) { return base_->corners()[known] == corner; });
    });
    for (const Corner& corner : corners) {
        reportProgress("Finding ways",
                       static_cast<double>(corners_.size()) / static_cast<double>(corners.size()));
        addCorner(corner);
    }
}

void AmendedGraph::addCorner(const Corner& corner)
{
    const int number = cornerCount();
    corners_.push_back(corner);
    links_.emplace_back();

    if (!triesAll_) {
        const VisibilityGraph::VisibleSet visible = base_->roughlyVisibleFrom(corner);
        for (const VisibilityGraph::Link& other : visible.corners)
            link(number, other);
        for (const auto& [cell, period] : visible.cells)
            seen_[cell].push_back({number, period});
    }
    for (int period = 0; period < base_->periods(); ++period) {
        if (triesAll_)
            seen_.front().push_back({number, period});
        const Vec2 eye = corner.position - base_->shift(period);
        for (int earlier = triesAll_ ? 0 : baseCorners_; earlier < number; ++earlier) {
            const Corner& other = this->corner(earlier);
            const Vec2 offset = other.position - eye;
            if ((corner.isGrazedBy(offset) && other.isGrazedBy(offset)) || corner.isBeside(offset)
                || other.isBeside(offset))
                link(number, {{earlier, period}, length(offset)});
        }
    }
}

void AmendedGraph::link(int corner, const VisibilityGraph::Link& other)
{
    links_[corner].push_back(other);
    links_[other.corner].push_back(
        {{corner, VisibilityGraph::opposite(other.period)}, other.length});
}

std::array<AmendedGraph::Links, 2> AmendedGraph::linksTo(int corner) const
{
    std::array<Links, 2> lists;
    if (corner < baseCorners_)
        lists[0] = {base_->linksTo(corner), added_ ? &*added_ : nullptr};
    if (added_)
        lists[1] = {links_[corner], &solids()};
    return lists;
}

std::array<std::span<const VisibilityGraph::VisibleCorner>, 2>
AmendedGraph::seenFrom(int cell) const
{
    return {base_->seenFrom(cell), added_ ? seen_[triesAll_ ? 0 : cell]
                                          : std::span<const VisibilityGraph::VisibleCorner>()};
}

VisibilityGraph::VisibleSet AmendedGraph::visibleFrom(const Vec2& point) const
{
    VisibilityGraph::VisibleSet visible = base_->visibleFrom(point);
    if (!added_)
        return visible;
    const auto legFrom = [&](int number, int period) {
        return point - base_->shift(period) - corner(number).position;
    };
    std::erase_if(visible.corners, [&](const VisibilityGraph::Link& link) {
        return !isClearUpTo(*added_, corner(link.corner).position,
                            legFrom(link.corner, link.period));
    });
    for (int number = baseCorners_; number < cornerCount(); ++number) {
        for (int period = 0; period < base_->periods(); ++period) {
            const Corner& other = corner(number);
            const Vec2 leg = legFrom(number, period);
            if ((other.isGrazedBy(leg) || other.isBeside(leg))
                && isClearUpTo(solids(), other.position, leg))
                visible.corners.push_back({{number, period}, length(leg)});
        }
    }
    return visible;
}

} // namespace volery
