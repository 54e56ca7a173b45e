#include "volery/metrics/clusters.h"

#include <limits>
#include <numeric>

namespace volery {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The least square whose root is not below `distance`. Comparing a squared length with it gives
/// the same answer as comparing the length with `distance`, to the last bit.
double squaredLimit(double distance)
{
    double limit = distance * distance;
    while (std::sqrt(limit) < distance)
        limit = std::nextafter(limit, infinity);
    while (limit > 0 && std::sqrt(std::nextafter(limit, 0.0)) >= distance)
        limit = std::nextafter(limit, 0.0);
    return limit;
}

} // namespace

/// Makes all links within one node, given that those within its children are made. Two nodes that
/// are each connected need one link at most, which is what keeps a dense clump cheap.
template <int D, bool HasWalls>
class Clusters::Search {
public:
    Search(const AgentTree& tree, double limit, const LineOfSight* sight, Clusters& result)
        : tree_(tree)
        , nodes_(tree.nodes().data())
        , limit_(limit)
        , sight_(sight)
        , leaders_(result.leaders_.data())
        , connected_(result.connected_.data())
        , nearWall_(result.nearWall_.data())
    {
    }

    /// Returns the work done.
    std::int64_t settle(int index)
    {
        const Node& node = nodes_[index];
        if constexpr (HasWalls) {
            const Box box = fromAbove(node.bounds);
            nearWall_[index] = !sight_->showsAll(box.middle(), box);
        }
        if (node.isLeaf()) {
            connected_[index] = linkWithin(node) == 1;
        } else {
            tree_.forEachShift<D>(node,
                                  [&](const Point& shift) { link(node.left, node.right, shift); });
            connected_[index] = inOneCluster(node.left, node.right);
        }
        return work_;
    }

private:
    using Node = AgentTree::Node;
    using Point = Vector<double, D>;

    /// Floods one cluster after another, and returns their number.
    int linkWithin(const Node& leaf)
    {
        std::array<int, AgentTree::leafSize> queue{};
        std::array<int, AgentTree::leafSize> waiting{};
        std::iota(waiting.rbegin(), waiting.rend(), leaf.end - AgentTree::leafSize);
        int waitingCount = leaf.count();
        int clusters = 0;
        for (; waitingCount > 0; ++clusters) {
            const int leader = queue[0] = waiting[--waitingCount];
            int queued = 1;
            for (int head = 0; head < queued && waitingCount > 0; ++head) {
                const Point point = tree_.point<D>(queue[head]);
                int kept = 0;
                for (int index = 0; index < waitingCount; ++index) {
                    // Written to both lists and counted in one, to avoid a branch.
                    const int place = queue[queued] = waiting[kept] = waiting[index];
                    const bool linked = squaredLength(tree_.point<D>(place) - point) < limit_
                                     && sees(queue[head], place);
                    queued += linked;
                    kept += !linked;
                }
                work_ += waitingCount;
                waitingCount = kept;
            }
            for (int index = 0; index < queued; ++index)
                leaders_[queue[index]] = leader;
        }
        return clusters;
    }

    /// Links the agents of node `a` to those of node `b`, moved by `shift`.
    void link(int a, int b, const Point& shift)
    {
        const Bounds<D> boxA = nodes_[a].box<D>();
        const Bounds<D> boxB = nodes_[b].box<D>() + shift;
        const double gap = boxA.squaredGap(boxB);
        ++work_;
        if (gap >= limit_ || inOneCluster(a, b))
            return;

        const double sizeA = squaredLength(boxA.size());
        const double sizeB = squaredLength(boxB.size());
        if (std::max(sizeA, sizeB) < gap && keptApart(a, b, shift, boxB.middle() - boxA.middle()))
            return;

        if (isHidden(boxA, nodes_[a].count(), b, shift))
            return;

        if (opensFirst(a, b, sizeA >= sizeB))
            open(a, b, shift);
        else
            open(b, a, -shift);
    }

    /// A box that a wall passes through is neither hidden nor connected, however small the other
    /// one gets, so that is the one to take apart.
    bool opensFirst(int a, int b, bool isLarger) const
    {
        return HasWalls && nearWall_[a] != nearWall_[b] ? nearWall_[a] != 0 : isLarger;
    }

    void open(int a, int b, const Point& shift)
    {
        const Node& node = nodes_[a];
        if (!node.isLeaf()) {
            link(node.left, b, shift);
            link(node.right, b, shift);
            return;
        }
        for (int place = node.begin; place < node.end; ++place) {
            if (linkAgent(place, tree_.point<D>(place) - shift, b) && connected_[a])
                return;
        }
    }

    /// Links one agent, seen at `point`, to a node. Returns whether they are now in one cluster.
    bool linkAgent(int place, const Point& point, int index)
    {
        const Node& node = nodes_[index];
        ++work_;
        if (node.box<D>().squaredGap(point) >= limit_)
            return false;
        if (connected_[index] && leaderOf(place) == leaderOf(node.begin))
            return true;
        if constexpr (HasWalls) {
            const Point own = tree_.point<D>(place);
            if (isHidden({own, own}, 1, index, own - point))
                return false;
        }

        if (!node.isLeaf()) {
            const bool left = linkAgent(place, point, node.left);
            if (left && connected_[index])
                return true;
            return linkAgent(place, point, node.right) && (left || connected_[index]);
        }

        work_ += node.count();
        for (int other = node.begin; other < node.end; ++other) {
            if (squaredLength(tree_.point<D>(other) - point) < limit_
                && (!HasWalls || leaderOf(place) == leaderOf(other) || sees(place, other))) {
                unite(place, other);
                if (connected_[index])
                    return true;
            }
        }
        return false;
    }

    /// Whether the nodes' shadows on the line `between` them are a link apart. Upright boxes
    /// overstate a slanting face, and two such faces just out of reach would otherwise be compared
    /// pair by pair.
    bool keptApart(int a, int b, const Point& shift, const Point& between)
    {
        // The test reads every agent, which a crowd cannot afford for each of its sparse
        // neighbours.
        const auto [fewer, more] = std::minmax({nodes_[a].count(), nodes_[b].count()});
        if (more / 8 > fewer)
            return false;

        const Point along = unit(between);
        const Point start = tree_.point<D>(nodes_[a].begin);
        double endOfA = -infinity;
        double startOfB = infinity;
        for (int place = nodes_[a].begin; place < nodes_[a].end; ++place)
            endOfA = std::max(endOfA, dot(tree_.point<D>(place) - start, along));
        for (int place = nodes_[b].begin; place < nodes_[b].end; ++place)
            startOfB = std::min(startOfB, dot(tree_.point<D>(place) + shift - start, along));
        work_ += nodes_[a].count() + nodes_[b].count();

        constexpr double roundingMargin = 1 + 1e-13;
        return startOfB - endOfA > std::sqrt(limit_) * roundingMargin;
    }

    bool sees(int place, int other) const
    {
        if constexpr (HasWalls)
            return sight_->joins(tree_.position(place), tree_.position(other));
        return true;
    }

    /// Whether walls hide a whole node, moved by `shift`, from `count` agents in `box`. Two crowds
    /// on either side of a wall would otherwise be compared pair by pair.
    bool isHidden(const Bounds<D>& box, int count, int index, const Point& shift) const
    {
        constexpr std::int64_t fewestPairs = 8; // below which they are as quickly tried
        return HasWalls && std::int64_t{count} * nodes_[index].count() >= fewestPairs
            && sight_->hidesAll(fromAbove(box), fromAbove(nodes_[index].bounds),
                                {shift[0], shift[1]});
    }

    bool inOneCluster(int a, int b)
    {
        return connected_[a] && connected_[b]
            && leaderOf(nodes_[a].begin) == leaderOf(nodes_[b].begin);
    }

    int leaderOf(int place)
    {
        while (leaders_[place] != place) {
            leaders_[place] = leaders_[leaders_[place]];
            place = leaders_[place];
        }
        return place;
    }

    void unite(int place, int other)
    {
        const int first = leaderOf(place);
        const int second = leaderOf(other);
        leaders_[std::max(first, second)] = std::min(first, second);
    }

    const AgentTree& tree_;
    const Node* nodes_;
    double limit_;
    const LineOfSight* sight_;
    int* leaders_;
    std::uint8_t* connected_;
    std::uint8_t* nearWall_;
    std::int64_t work_ = 0;
};

void Clusters::find(const AgentTree& tree, double linkDistance, const Workers& workers,
                    const std::optional<LineOfSight>& sight)
{
    const double limit = squaredLimit(std::max(linkDistance, 0.0));
    leaders_.resize(tree.count());
    connected_.resize(tree.nodes().size());
    nearWall_.resize(sight ? tree.nodes().size() : 0);
    work_ = tree.climb(workers, [&](int node) {
        if (sight)
            return tree.dimensions() == 2
                     ? Search<2, true>(tree, limit, &*sight, *this).settle(node)
                     : Search<3, true>(tree, limit, &*sight, *this).settle(node);
        return tree.dimensions() == 2 ? Search<2, false>(tree, limit, nullptr, *this).settle(node)
                                      : Search<3, false>(tree, limit, nullptr, *this).settle(node);
    });
    label(tree);
}

void Clusters::label(const AgentTree& tree)
{
    // Leaders come before their followers, so one pass points everyone at the very first.
    labels_.resize(tree.count());
    for (int place = 0; place < tree.count(); ++place)
        labels_[tree.row(place)] = leaders_[place] = leaders_[leaders_[place]];

    labelOfLeader_.assign(tree.count(), -1);
    sizes_.clear();
    for (int& leaderThenLabel : labels_) {
        int& known = labelOfLeader_[leaderThenLabel];
        if (known < 0) {
            known = static_cast<int>(sizes_.size());
            sizes_.push_back(0);
        }
        leaderThenLabel = known;
        ++sizes_[known];
    }
}

} // namespace volery
