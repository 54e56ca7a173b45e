#include "volery/metrics/neighbour_counts.h"

namespace volery {
namespace {

/// Counts the agents round one point, taking whole nodes where it can.
template <int D>
class NeighbourCounter {
public:
    using Point = Vector<double, D>;

    NeighbourCounter(const AgentTree& tree, const Wrapping& wrapping, double radius, int enough,
                     const std::optional<LineOfSight>& sight)
        : tree_(tree)
        , wrapping_(wrapping)
        , limit_(radius * radius)
        , enough_(enough)
        , sight_(sight ? &*sight : nullptr)
    {
    }

    /// The agent at `place` is counted too.
    int countAround(int place)
    {
        place_ = place;
        point_ = tree_.point<D>(place);
        count_ = 0;
        visit(tree_.nodes().back(), sight_ == nullptr);
        return std::min(count_, enough_);
    }

private:
    /// The shortest way on each axis.
    Point distanceTo(const Point& target) const
    {
        return Point::of([&](int axis) {
            return std::abs(wrapping_.nearest(axis, target[axis], point_[axis]) - point_[axis]);
        });
    }

    /// `isInView` if walls are known to hide none of the node.
    void visit(const AgentTree::Node& node, bool isInView)
    {
        if (count_ >= enough_)
            return;
        const Bounds<D> box = node.box<D>();
        const Point toMiddle = distanceTo(box.middle());
        const Point half = box.size() / 2;
        const Point gap
            = Point::of([&](int axis) { return std::max(toMiddle[axis] - half[axis], 0.0); });
        if (squaredLength(gap) >= limit_)
            return;

        if (!isInView) {
            const Vec2 eye{point_[0], point_[1]};
            const Box targets = fromAbove(box);
            isInView = sight_->showsAll(eye, targets);
            if (const auto shift = isInView ? std::nullopt : sight_->commonShift(eye, targets);
                shift && sight_->hidesAll({eye, eye}, targets, *shift))
                return;
        }

        if (isInView && squaredLength(toMiddle + half) < limit_) {
            count_ += node.count();
        } else if (node.isLeaf()) {
            for (int other = node.begin; other < node.end; ++other)
                count_ += squaredLength(distanceTo(tree_.point<D>(other))) < limit_
                       && (isInView || other == place_
                           || sight_->joins(tree_.position(place_), tree_.position(other)));
        } else {
            // The agent's own side first, where a crowd reaches the limit soonest.
            const AgentTree::Node& left = tree_.nodes()[node.left];
            const AgentTree::Node& right = tree_.nodes()[node.right];
            visit(place_ < left.end ? left : right, isInView);
            visit(place_ < left.end ? right : left, isInView);
        }
    }

    const AgentTree& tree_;
    const Wrapping& wrapping_;
    double limit_;
    int enough_;
    const LineOfSight* sight_;
    int place_ = 0;
    Point point_;
    int count_ = 0;
};

} // namespace

std::vector<int> neighbourCounts(const AgentTree& tree, const Wrapping& wrapping, double radius,
                                 int most, const Workers& workers,
                                 const std::optional<LineOfSight>& sight)
{
    std::vector<int> counts(tree.count());
    workers.forEachChunk(tree.count(), [&](int /*chunk*/, int begin, int end) {
        const auto take = [&](auto counter) {
            for (int place = begin; place < end; ++place)
                counts[tree.row(place)] = std::max(counter.countAround(place) - 1, 0);
        };
        if (tree.dimensions() == 2)
            take(NeighbourCounter<2>(tree, wrapping, radius, most + 1, sight));
        else
            take(NeighbourCounter<3>(tree, wrapping, radius, most + 1, sight));
    });
    return counts;
}

} // namespace volery
