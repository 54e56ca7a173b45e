#include "volery/geometry/walls/wall_tree.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/shapes/shape_set.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <cstdint>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace volery {
namespace {

/// How far along Hilbert's curve through `area` the middle of `box` lies. Runs of things in this
/// order are compact.
std::uint64_t placeOnCurve(const Box& box, const Box& area)
{
    constexpr int levels = 14;
    const double scale = ((1 << levels) - 1) / (magnitude(area.size()) + roundingError(0));
    const Vec2 point = (box.middle() - area.low) * scale;
    auto x = static_cast<std::uint32_t>(std::max(0.0, point.x()));
    auto y = static_cast<std::uint32_t>(std::max(0.0, point.y()));
    std::uint32_t place = 0;
    for (int level = levels - 1; level >= 0; --level) {
        const std::uint32_t right = x >> level & 1;
        const std::uint32_t up = y >> level & 1;
        place = place << 2 | (3 * right ^ up);
        const std::uint32_t swapped = (x ^ y) & (up - 1);
        const std::uint32_t mirrored = -right & (up - 1);
        x ^= swapped ^ mirrored;
        y ^= swapped ^ mirrored;
    }
    return place;
}

/// Sorts `numbers` by where their `boxes` lie along the curve.
void sortAlongCurve(std::span<int> numbers, std::span<const Box> boxes, const Box& area)
{
    std::vector<std::uint64_t> keys(numbers.size());
    std::ranges::transform(numbers, keys.begin(), [&](int number) {
        return placeOnCurve(boxes[number], area) << 32 | number;
    });
    boost::sort::pdqsort(keys.begin(), keys.end());
    std::ranges::transform(keys, numbers.begin(),
                           [](std::uint64_t key) { return static_cast<int>(key & 0xffffffff); });
}

Box united(std::span<const Box> boxes)
{
    return std::accumulate(boxes.begin(), boxes.end(), Box{},
                           [](const Box& a, const Box& b) { return a.united(b); });
}

WallTree::Stroke strokeOf(const Capsule& capsule, WallTree::Fit fit)
{
    const auto& [from, to, radius] = capsule;
    const Vec3f anchor = rounded(lifted((from + to) / 2));
    const Vec2 middle = flat(widened(anchor));
    const Vec2 along = length(to - from) > 0 ? unit(to - from) : Vec2{1, 0};
    return {.anchor = {anchor.x(), anchor.y()},
            .along = {static_cast<float>(along.x()), static_cast<float>(along.y())},
            .first = static_cast<float>(dot(along, from - middle)),
            .last = static_cast<float>(dot(along, to - middle)),
            .height = static_cast<float>(cross(along, from - middle)),
            .radius = static_cast<float>(radius),
            .fit = fit};
}

} // namespace

class WallTree::Builder {
public:
    Builder(WallTree& tree, const World& world)
        : tree_(tree)
        , world_(world)
        , inside_(footprint(world))
        , shortestPeriod_(world.edges == Edges::Wrap ? std::min(world.span().x(), world.span().y())
                                                     : Box::endless)
    {
    }

    void build(const ShapeSet& walls, std::span<const int> components, const WallTree* base)
    {
        chooseLengths(walls);
        for (int number = walls.basePieceCount(); number < walls.pieceCount(); ++number) {
            // The search looks across wrapped edges, so it needs no copies of cut faces.
            if (walls.piece(number).original == number)
                add(walls.piece(number).body, partFor(components[number], number));
        }
        if (world_.edges == Edges::Reflect && base == nullptr) {
            const auto& [low, high] = inside_;
            forEachSide({low, {high.x(), low.y()}, high, {low.x(), high.y()}},
                        [&](const Vec2& from, const Vec2& to) {
                            add(Capsule{from, to}, partFor(components.back(), -1));
                        });
        }
        if (base != nullptr)
            takeOver(*base, components);
        arrange();
    }

private:
    /// What the pieces beyond the base's add to one component.
    struct Part {
        Wall wall;
        Extent extent;
        std::vector<int> joined; ///< The base's walls that are of the same component.
    };

    /// A tree, and the box round it.
    struct Branch {
        int root = -1;
        Box box;
    };

    int partFor(int component, int piece)
    {
        const auto [entry, isNew] = partOf_.try_emplace(component, static_cast<int>(parts_.size()));
        if (isNew)
            parts_.push_back({.extent = {.piece = piece}});
        return entry->second;
    }

    void takeOver(const WallTree& base, std::span<const int> components)
    {
        const auto copy = [](auto& to, const auto& from, std::size_t more) {
            to.reserve(from.size() + more);
            to = from;
        };
        copy(tree_.strokes_, base.strokes_, strokes_.size());
        copy(tree_.walls_, base.walls_, parts_.size());
        copy(tree_.extents_, base.extents_, parts_.size());
        copy(tree_.nodes_, base.nodes_, strokes_.size() + fanOut);
        tree_.bounds_ = base.bounds_;
        tree_.root_ = base.root_;
        tree_.longestRange_ = base.longestRange_;

        std::vector<bool> isExtended(components.size());
        for (const auto& entry : partOf_)
            isExtended[entry.first] = true;
        for (int wall = 0; wall < std::ssize(base.walls_); ++wall) {
            const int piece = base.extents_[wall].piece;
            const int component = piece < 0 ? components.back() : components[piece];
            if (isExtended[component] && !base.extents_[wall].box.isEmpty())
                parts_[partOf_.at(component)].joined.push_back(wall);
        }
    }

    /// Long strokes are cut up, to keep their boxes small, up to a total in proportion to the
    /// number of pieces.
    void chooseLengths(const ShapeSet& walls)
    {
        const Box area = world_.edges == Edges::Reflect
                           ? inside_
                           : walls.index().bounds().intersected(inside_);
        const auto count = static_cast<double>(walls.pieceCount() + 1);
        const Vec2 size = area.isEmpty() ? Vec2{} : area.size();
        const double spacing
            = std::max(std::sqrt(size.x() * size.y() / count), magnitude(size) / count);
        double total = 0;
        for (const ShapeSet::Piece& piece : walls.pieces(walls.basePieceCount())) {
            const auto [from, to, radius] = capsuleRound(piece.body);
            total += length(to - from);
        }
        tree_.spacing_ = static_cast<float>(spacing);
        longest_ = std::min(std::max(3 * spacing, total / (4 * count + 64)), shortestPeriod_ / 4);
    }

    void add(const Convex& body, int part)
    {
        constexpr double mostLinks = 64;
        const bool wraps = world_.edges == Edges::Wrap;
        auto [from, to, radius] = capsuleRound(body);
        if (wraps) {
            const Vec2 way = to - from;
            const auto within = inside_.padded(radius + shortestPeriod_ / 64).clip(from, way);
            if (!within)
                return;
            to = within->end < 1 ? from + way * within->end : to;
            from += way * within->begin;
        }

        const double whole = length(to - from);
        const int links
            = whole > longest_ ? static_cast<int>(std::min(whole / longest_, mostLinks)) + 1 : 1;
        const auto joint = [&, start = from, end = to](int link) {
            return link < links ? start + (end - start) * link / links : end;
        };
        const Box kept = inside_.padded(roundingError(magnitude(world_.size)) / 2);
        for (int link = 0; link < links; ++link) {
            const Capsule capsule{joint(link), joint(link + 1), radius};
            const Box box = Box::between(capsule.from, capsule.to).padded(radius);
            const bool isClipped = wraps && !kept.encloses(box);
            const Fit fit = std::holds_alternative<Oval>(body) ? Fit::Loose
                          : isClipped                          ? Fit::Clipped
                                                               : Fit::Exact;
            const Stroke& stroke = strokes_.emplace_back(strokeOf(capsule, fit));
            boxes_.push_back(box);
            strokeParts_.push_back(part);

            auto& [wall, extent, joined] = parts_[part];
            const float reach = std::max(-stroke.first, stroke.last) + std::abs(stroke.height);
            wall.size = std::max(wall.size, reach + stroke.radius);
            ++wall.count;
            extent.box = extent.box.united(box);
        }
    }

    void arrange()
    {
        std::vector<int> order;
        std::vector<Box> partBoxes;
        for (const Part& part : parts_) {
            if (part.wall.count > 0 || !part.joined.empty())
                order.push_back(static_cast<int>(partBoxes.size()));
            Box& box = partBoxes.emplace_back(part.extent.box);
            for (const int wall : part.joined)
                box = box.united(tree_.extents_[wall].box);
        }
        if (order.empty())
            return;
        const Box area = united(partBoxes);
        sortAlongCurve(order, partBoxes, area);

        std::vector<int> next(parts_.size());
        int filled = 0;
        for (const int part : order)
            next[part] = std::exchange(filled, filled + parts_[part].wall.count);
        std::vector<int> strokes(filled);
        for (int number = 0; number < filled; ++number)
            strokes[next[strokeParts_[number]]++] = number;

        const auto firstWall = static_cast<int>(tree_.walls_.size());
        std::vector<Box> boxes;
        for (const int number : order) {
            const Part& part = parts_[number];
            addWall(part, std::span(strokes).first(next[number]).last(part.wall.count), area);
            tree_.extents_.push_back({partBoxes[number], part.extent.piece});
            boxes.push_back(partBoxes[number]);
        }
        const int root = grow(boxes, firstWall);
        const auto isJoined = [](const Extent& extent) { return extent.box.isEmpty(); };
        const bool isAll
            = std::ranges::all_of(std::span(tree_.extents_).first(firstWall), isJoined);
        tree_.root_ = isAll ? root : join({{tree_.root_, tree_.bounds_}, {root, area}});
        tree_.bounds_ = tree_.bounds_.united(area);
    }

    /// `own` has the numbers of the part's strokes.
    void addWall(const Part& part, std::span<int> own, const Box& area)
    {
        Wall wall = part.wall;
        wall.first = static_cast<int>(tree_.strokes_.size());
        if (wall.count > fewStrokes) {
            sortAlongCurve(own, boxes_, area);
            std::vector<Box> boxes(own.size());
            std::ranges::transform(own, boxes.begin(), [&](int number) { return boxes_[number]; });
            wall.root = grow(boxes, wall.first);
        }
        for (const int number : own)
            tree_.strokes_.push_back(strokes_[number]);

        if (!part.joined.empty()) {
            std::vector<Branch> branches;
            const auto take = [&](const Wall& other, const Box& box) {
                if (other.root >= 0)
                    branches.push_back({other.root, box});
                else if (other.count > 0)
                    branches.push_back({grow(std::vector(other.count, box), other.first), box});
                wall.size = std::max(wall.size, other.size);
            };
            take(wall, part.extent.box);
            for (const int old : part.joined)
                take(std::exchange(tree_.walls_[old], {}),
                     std::exchange(tree_.extents_[old].box, {}));
            wall.root = join(branches);
        }
        tree_.walls_.push_back(wall);
        tree_.longestRange_
            = std::min(tree_.longestRange_, static_cast<float>(0.49 * shortestPeriod_ - wall.size));
    }

    /// Adds a tree over other trees, and returns its root. A node's children lie side by side, so
    /// their roots are copied. Where there is room a root gives way to its own children, so that
    /// searches have no more levels to pass than before.
    int join(const std::vector<Branch>& branches)
    {
        const auto first = static_cast<int>(tree_.nodes_.size());
        auto room = fanOut - std::ssize(branches);
        std::vector<Box> boxes;
        for (const auto& [root, box] : branches) {
            const Node node = tree_.nodes_[root];
            const auto children
                = std::ranges::count_if(node.halfSizes[0], [](float half) { return half >= 0; });
            if (node.isLeaf || children - 1 > room) {
                tree_.nodes_.push_back(node);
                boxes.push_back(box);
                continue;
            }
            room -= children - 1;
            for (int slot = 0; slot < children; ++slot) {
                const Vec2 middle{node.middles[0][slot], node.middles[1][slot]};
                const Vec2 half{node.halfSizes[0][slot], node.halfSizes[1][slot]};
                tree_.nodes_.push_back(tree_.nodes_[node.first + slot]);
                boxes.push_back({middle - half, middle + half});
            }
        }
        return grow(boxes, first, false);
    }

    /// Adds a tree over things that are numbered from `first`, and returns its root.
    int grow(std::span<const Box> boxes, int first, bool isLeaf = true)
    {
        const auto firstNode = static_cast<int>(tree_.nodes_.size());
        std::vector<Box> above;
        for (int begin = 0; begin < std::ssize(boxes); begin += fanOut) {
            const auto run
                = boxes.subspan(begin, std::min<std::size_t>(fanOut, boxes.size() - begin));
            Node& node = tree_.nodes_.emplace_back(Node{.first = first + begin, .isLeaf = isLeaf});
            for (int axis = 0; axis < 2; ++axis) {
                node.halfSizes[axis].fill(-std::numeric_limits<float>::infinity());
                for (std::size_t slot = 0; slot < run.size(); ++slot) {
                    const Box& box = run[slot];
                    const double rounding = 0x1p-20 * magnitude(box);
                    node.middles[axis][slot] = static_cast<float>(box.middle()[axis]);
                    node.halfSizes[axis][slot]
                        = static_cast<float>(box.size()[axis] / 2 + rounding);
                }
            }
            above.push_back(united(run));
        }
        return above.size() == 1 ? firstNode : grow(above, firstNode, false);
    }

    WallTree& tree_;
    World world_;
    Box inside_;
    double shortestPeriod_;
    double longest_ = 0;

    // By stroke, as they were added.
    std::vector<Stroke> strokes_;
    std::vector<Box> boxes_;
    std::vector<int> strokeParts_;

    std::vector<Part> parts_;
    std::unordered_map<int, int> partOf_; ///< By component.
};

WallTree::WallTree(const ShapeSet& walls, std::span<const int> components, const World& world,
                   const WallTree* base)
{
    Builder(*this, world).build(walls, components, base);
}

} // namespace volery
