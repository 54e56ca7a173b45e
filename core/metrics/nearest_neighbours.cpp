#include "volery/metrics/nearest_neighbours.h"

#include <limits>
#include <span>

namespace volery {

/// Settles all pairs of agents within one node, given that its children are settled.
template <int D>
class NearestNeighbours::Search {
public:
    Search(const AgentTree& tree, NearestNeighbours& result)
        : tree_(tree)
        , nodes_(tree.nodes().data())
        , nearest_(result.nearest_.data())
        , reach_(result.reach_.data())
    {
    }

    /// Returns the work done.
    std::int64_t settle(int index)
    {
        const Node& node = nodes_[index];
        if (node.isLeaf())
            compareWithin(node);
        else
            tree_.forEachShift<D>(
                node, [&](const Point& shift) { compare(node.left, node.right, shift); });
        updateReach(index);
        return work_;
    }

private:
    using Node = AgentTree::Node;
    using Point = Vector<double, D>;

    void compareWithin(const Node& leaf)
    {
        for (int place = leaf.begin; place < leaf.end; ++place) {
            const Point point = tree_.point<D>(place);
            double nearest = nearest_[place];
            for (int other = place + 1; other < leaf.end; ++other) {
                const double distance = squaredLength(tree_.point<D>(other) - point);
                nearest = std::min(nearest, distance);
                nearest_[other] = std::min(nearest_[other], distance);
            }
            nearest_[place] = nearest;
        }
        work_ += leaf.count() * (leaf.count() - 1) / 2;
    }

    /// Compares the agents of node `a` with those of node `b`, moved by `shift`. No reach exceeds
    /// the size of its node, a lone agent's aside, so few nodes of that size are ever in reach.
    void compare(int a, int b, const Point& shift)
    {
        const Node& nodeA = nodes_[a];
        const Node& nodeB = nodes_[b];
        const double gap = nodeA.box<D>().squaredGap(nodeB.box<D>() + shift);
        const bool aMayGain = gap < reach_[a];
        const bool bMayGain = gap < reach_[b];
        ++work_;

        if ((!aMayGain || nodeA.isLeaf()) && (!bMayGain || nodeB.isLeaf())) {
            if (aMayGain)
                improveLeaf(a, b, -shift);
            if (bMayGain)
                improveLeaf(b, a, shift);
        } else if (nodeB.isLeaf() || (!nodeA.isLeaf() && isLarger(nodeA, nodeB))) {
            compare(nodeA.left, b, shift);
            compare(nodeA.right, b, shift);
            updateReach(a);
        } else {
            compare(a, nodeB.left, shift);
            compare(a, nodeB.right, shift);
            updateReach(b);
        }
    }

    static bool isLarger(const Node& a, const Node& b)
    {
        return squaredLength(a.box<D>().size()) > squaredLength(b.box<D>().size());
    }

    /// Offers the agents of node `other` to those of a leaf, moved by `shift`.
    void improveLeaf(int index, int other, const Point& shift)
    {
        // Listed first and searched for afterwards, since a branch in this loop is unpredictable.
        const Node& leaf = nodes_[index];
        const Bounds<D> box = nodes_[other].box<D>();
        std::array<int, AgentTree::leafSize> hopeful;
        int count = 0;
        for (int place = leaf.begin; place < leaf.end; ++place) {
            hopeful[count] = place;
            count += box.squaredGap(tree_.point<D>(place) + shift) < nearest_[place];
        }
        work_ += leaf.count();

        for (const int place : std::span(hopeful).first(count))
            nearest_[place] = nearestIn(other, tree_.point<D>(place) + shift, nearest_[place]);
        if (count > 0)
            updateReach(index);
    }

    /// The squared distance from `point` to a node's closest agent, or `nearest` if that is less.
    double nearestIn(int index, const Point& point, double nearest)
    {
        const Node& node = nodes_[index];
        if (node.isLeaf()) {
            for (int place = node.begin; place < node.end; ++place)
                nearest = std::min(nearest, squaredLength(tree_.point<D>(place) - point));
            work_ += node.count();
            return nearest;
        }

        const double left = nodes_[node.left].box<D>().squaredGap(point);
        const double right = nodes_[node.right].box<D>().squaredGap(point);
        work_ += 2;
        if (std::min(left, right) < nearest)
            nearest = nearestIn(left < right ? node.left : node.right, point, nearest);
        if (std::max(left, right) < nearest)
            nearest = nearestIn(left < right ? node.right : node.left, point, nearest);
        return nearest;
    }

    void updateReach(int index)
    {
        const Node& node = nodes_[index];
        double reach = 0;
        if (node.isLeaf()) {
            for (int place = node.begin; place < node.end; ++place)
                reach = std::max(reach, nearest_[place]);
        } else {
            reach = std::max(reach_[node.left], reach_[node.right]);
        }
        reach_[index] = reach;
    }

    const AgentTree& tree_;
    const Node* nodes_;
    double* nearest_;
    double* reach_;
    std::int64_t work_ = 0;
};

void NearestNeighbours::find(const AgentTree& tree, const Workers& workers)
{
    nearest_.assign(tree.count(), std::numeric_limits<double>::infinity());
    reach_.resize(tree.nodes().size());
    work_ = tree.climb(workers, [&](int node) {
        return tree.dimensions() == 2 ? Search<2>(tree, *this).settle(node)
                                      : Search<3>(tree, *this).settle(node);
    });

    distances_.resize(tree.count());
    for (int place = 0; place < tree.count(); ++place)
        distances_[tree.row(place)] = std::sqrt(nearest_[place]);
}

} // namespace volery
