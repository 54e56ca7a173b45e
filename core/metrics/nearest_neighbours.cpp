#include "volery/metrics/nearest_neighbours.h"

#include <limits>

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

    /// Compares the agents of node `a` with those of node `b`, moved by `shift`.
    void compare(int a, int b, const Point& shift)
    {
        const Bounds<D> boxA = nodes_[a].box<D>();
        const Bounds<D> boxB = nodes_[b].box<D>() + shift;
        ++work_;
        if (boxA.squaredGap(boxB) >= std::max(reach_[a], reach_[b]))
            return;

        const bool openA
            = nodes_[b].isLeaf()
           || (!nodes_[a].isLeaf() && squaredLength(boxA.size()) > squaredLength(boxB.size()));
        if (nodes_[a].isLeaf() && nodes_[b].isLeaf()) {
            improveLeaf(a, b, -shift);
            improveLeaf(b, a, shift);
        } else if (openA) {
            open(a, b, boxB, shift);
        } else {
            open(b, a, boxA + -shift, -shift);
        }
    }

    void open(int a, int b, const Bounds<D>& boxB, const Point& shift)
    {
        int near = nodes_[a].left;
        int far = nodes_[a].right;
        if (boxB.squaredGap(nodes_[far].box<D>()) < boxB.squaredGap(nodes_[near].box<D>()))
            std::swap(near, far);
        compare(near, b, shift);
        compare(far, b, shift);
        updateReach(a);
    }

    void improveLeaf(int a, int b, const Point& shift)
    {
        const Node& leaf = nodes_[a];
        const Node& other = nodes_[b];
        const Bounds<D> box = other.box<D>();
        std::array<int, AgentTree::leafSize> hopeful;
        int count = 0;
        for (int place = leaf.begin; place < leaf.end; ++place) {
            hopeful[count] = place;
            count += box.squaredGap(tree_.point<D>(place) + shift) < nearest_[place];
        }
        work_ += leaf.count() + count * other.count();
        for (int index = 0; index < count; ++index) {
            const int place = hopeful[index];
            const Point point = tree_.point<D>(place) + shift;
            double nearest = nearest_[place];
            for (int candidate = other.begin; candidate < other.end; ++candidate)
                nearest = std::min(nearest, squaredLength(tree_.point<D>(candidate) - point));
            nearest_[place] = nearest;
        }
        if (count > 0)
            updateReach(a);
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
