#include "volery/geometry/walls/components.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/shapes/touch.h"

#include <map>
#include <numeric>

namespace volery {
namespace {

/// Joins pieces into sets, each known by its lowest number.
class ComponentFinder {
public:
    ComponentFinder(const ShapeSet& walls, const World& world, std::span<const int> ofBase)
        : walls_(walls)
        , tree_(walls.index().tree())
        , world_(world)
        , kept_(world.edges == Edges::Wrap ? footprint(world) : Box::everywhere())
        , first_(walls.basePieceCount())
        , count_(walls.pieceCount())
        , parents_(count_ + 1)
        , isOneSet_(tree_.nodes().size())
    {
        std::iota(parents_.begin() + first_, parents_.end(), first_);
        std::ranges::copy(ofBase.first(first_), parents_.begin());
        if (first_ > 0 && ofBase.back() < first_)
            parents_.back() = ofBase.back();
    }

    std::vector<int> run() &&
    {
        joinChains();
        if (world_.edges == Edges::Reflect)
            joinToEdges();
        if (count_ > first_)
            joinWithin(0);
        if (const BoxIndex* base = walls_.index().base()) {
            for (const BoxTree::Entry& entry : tree_.entries())
                base->forEach(entry.box, [&](int piece) { joinIfTouching(piece, entry.item); });
        }
        joinEnclosed();
        for (int& parent : parents_)
            parent = parents_[parent]; // a parent has a lower number, so it is already settled
        return std::move(parents_);
    }

private:
    const Convex& body(int piece) const { return walls_.piece(piece).body; }

    int setOf(int piece)
    {
        while (parents_[piece] != piece)
            piece = parents_[piece] = parents_[parents_[piece]];
        return piece;
    }

    void join(int a, int b)
    {
        const auto [lower, higher] = std::minmax({setOf(a), setOf(b)});
        parents_[higher] = lower;
    }

    void joinIfTouching(int a, int b)
    {
        if (setOf(a) == setOf(b))
            return;
        const double tolerance = touchingDistance(body(a)) + touchingDistance(body(b));
        const auto point = sharedPoint(body(a), body(b), tolerance / 2);
        if (point && kept_.padded(tolerance).contains(*point))
            join(a, b);
    }

    /// Most joints are known at once, which lets the search for the rest pass over whole branches.
    void joinChains()
    {
        for (int piece = first_ + 1; piece < count_; ++piece) {
            join(piece, walls_.piece(piece).original);
            if (walls_.piece(piece).shape == walls_.piece(piece - 1).shape)
                joinIfTouching(piece - 1, piece);
        }
    }

    /// In 3D every wall meets the floor and the ceiling.
    void joinToEdges()
    {
        const Box inside = footprint(world_).intersected({{}, flat(world_.size)});
        for (int piece = first_; piece < count_; ++piece) {
            const Box box = bounds(body(piece)).padded(touchingDistance(body(piece)));
            if (world_.dimensions() == 3 || !inside.encloses(box))
                join(piece, count_);
        }
    }

    int setOf(const BoxTree::Node& node) { return setOf(tree_.entries()[node.first].item); }
    int secondChild(int node) const { return tree_.nodes()[node + 1].after; }

    void joinWithin(int number)
    {
        const BoxTree::Node& node = tree_.nodes()[number];
        if (node.isLeaf()) {
            joinLeaves(node, node);
        } else {
            joinWithin(number + 1);
            joinWithin(secondChild(number));
            joinBetween(number + 1, secondChild(number));
        }
        const auto entries = tree_.entriesOf(node);
        isOneSet_[number] = std::all_of(entries.begin(), entries.end(), [&](const auto& entry) {
            return setOf(entry.item) == setOf(node);
        });
    }

    void joinBetween(int first, int second)
    {
        const BoxTree::Node& a = tree_.nodes()[first];
        const BoxTree::Node& b = tree_.nodes()[second];
        if (!a.box.overlaps(b.box)
            || (isOneSet_[first] && isOneSet_[second] && setOf(a) == setOf(b)))
            return;
        if (a.count < b.count) {
            joinBetween(second, first);
        } else if (a.isLeaf()) {
            joinLeaves(a, b);
        } else {
            joinBetween(first + 1, second);
            joinBetween(secondChild(first), second);
        }
    }

    void joinLeaves(const BoxTree::Node& first, const BoxTree::Node& second)
    {
        for (const BoxTree::Entry& a : tree_.entriesOf(first)) {
            for (const BoxTree::Entry& b : tree_.entriesOf(second)) {
                if ((&first != &second || &a < &b) && a.box.overlaps(b.box))
                    joinIfTouching(a.item, b.item);
            }
        }
    }

    /// What is left are holes, and things wholly inside a polygon. Either way the solid begins
    /// just to the right of the set.
    void joinEnclosed()
    {
        std::map<int, int> rightmost; // by set
        const auto consider = [&](int piece) {
            int& best = rightmost.try_emplace(setOf(piece), piece).first->second;
            if (anchor(body(piece)).x() > anchor(body(best)).x())
                best = piece;
        };
        for (int piece = first_; piece < count_; ++piece)
            consider(piece);
        if (const BoxIndex* base = walls_.index().base()) {
            for (const BoxTree::Entry& area : walls_.areaIndex().tree().entries())
                base->forEach(area.box, consider);
        }
        for (const auto& entry : rightmost) {
            const int piece = entry.second;
            const Vec2 probe = anchor(body(piece)) + Vec2{touchingDistance(body(piece)) / 4, 0};
            if (kept_.contains(probe))
                walls_.forEachEnclosing(probe, [&](int shape) { joinRight(piece, probe, shape); });
        }
    }

    /// Clipping may have cut the shape apart, so only its next side is sure to be of the same part.
    void joinRight(int piece, const Vec2& probe, int shape)
    {
        const Vec2 way{walls_.index().bounds().high.x() - probe.x(), 0};
        int next = piece;
        double limit = 1;
        walls_.forEachHit(probe, way, 0, limit, [&](int side, const Hit<2>& hit) {
            const bool isBehind = hit.share == 0 && setOf(side) == setOf(piece);
            if (walls_.piece(side).shape == shape && !isBehind) {
                next = side;
                limit = hit.share;
            }
        });
        join(piece, next);
    }

    const ShapeSet& walls_;
    const BoxTree& tree_;
    World world_;
    Box kept_;  ///< What clipping leaves.
    int first_; ///< Of the pieces that the base lacks.
    int count_;
    std::vector<int> parents_;
    std::vector<bool> isOneSet_; ///< For each node of the tree: are all its pieces joined?
};

} // namespace

std::vector<int> components(const ShapeSet& walls, const World& world, std::span<const int> ofBase)
{
    return ComponentFinder(walls, world, ofBase).run();
}

} // namespace volery
