#pragma once

#include "volery/engine/agents.h"
#include "volery/engine/workers.h"
#include "volery/metrics/bounds.h"
#include "volery/metrics/wrapping.h"

namespace volery {

/// The agents' positions in nested boxes, which follow the agents at every scale. Each agent has a
/// *place*, and those of one node are consecutive. Building again reuses the memory.
class AgentTree {
public:
    static constexpr int leafSize = 16;

    struct Node {
        Bounds<3> bounds;
        int begin = 0; ///< The first place.
        int end = 0;
        int left = -1; ///< Node indices, both below this node's own.
        int right = -1;

        bool isLeaf() const { return left < 0; }
        int count() const { return end - begin; }

        template <int D>
        Bounds<D> box() const
        {
            return {leading<D>(bounds.low), leading<D>(bounds.high)};
        }
    };

    /// If the edges wrap, the agents must be inside them, as the engine keeps them.
    void build(const Agents& agents, const World& world);

    int dimensions() const { return dimensions_; }
    int count() const { return static_cast<int>(entries_.size()); }
    const std::vector<Node>& nodes() const { return nodes_; }
    int row(int place) const { return entries_[place].row; }
    const Vec3f& position(int place) const { return entries_[place].position; }

    template <int D>
    Vector<double, D> point(int place) const
    {
        return Vector<double, D>::of([&](int axis) { return entries_[place].position[axis]; });
    }

    /// Calls `visit` with the index of every node, children before their parent, and adds up what
    /// it returns. Nodes that share no agent may be visited at the same time.
    std::int64_t climb(const Workers& workers, const std::function<std::int64_t(int)>& visit) const;

    /// Calls `visit` with each shift of the right child by whole periods, zero first, under which
    /// it may show the left child a shortest offset. Within a leaf, none crosses an edge.
    template <int D, typename Visit>
    void forEachShift(const Node& parent, const Visit& visit) const
    {
        visit(Vector<double, D>{});
        if (spansHalfTheWorld(parent.bounds)) {
            for (const Vec3& shift : shifts_)
                visit(leading<D>(shift));
        }
    }

private:
    struct Entry {
        Vec3f position;
        int row = 0;
    };

    /// Consecutive nodes that make up a whole subtree.
    struct Task {
        int firstNode = 0;
        int root = 0;
    };

    void load(const Agents& agents);
    int grow(int begin, int end);
    int growFromBins(int firstBin, int endBin);
    void sortIntoBins(int begin, int end, const Bounds<3>& bounds);
    Bounds<3> boundsOf(int begin, int end) const;
    int addLeaf(int begin, int end, const Bounds<3>& bounds);
    int addBranch(int left, int right);
    void shareOut(int firstNode, int root);

    bool spansHalfTheWorld(const Bounds<3>& bounds) const
    {
        for (int axis = 0; axis < dimensions_ && wrapping_.wraps(axis); ++axis) {
            if (bounds.high[axis] - bounds.low[axis] > wrapping_.period(axis) / 2)
                return true;
        }
        return false;
    }

    int dimensions_ = 2;
    Wrapping wrapping_;
    std::vector<Vec3> shifts_; ///< To the copies of a wrapped world that touch it.
    std::vector<Entry> entries_;
    std::vector<Node> nodes_;
    std::vector<Task> tasks_;
    std::vector<int> upperNodes_; ///< The nodes above all tasks, children first.

    // Room for sorting.
    std::vector<Entry> unsorted_;
    std::vector<std::uint16_t> bins_;
    std::vector<int> binStarts_; ///< A stack, since a crowded bin is sorted in its turn.
    std::array<std::vector<std::uint16_t>, 3> binBits_;
};

} // namespace volery
