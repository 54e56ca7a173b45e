#include "volery/geometry/walls/wall_tree.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/shapes/shape_set.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <cstdint>
#include <numeric>
#include <utility>

namespace volery {
namespace {

/// How far along Hilbert's curve through `area` the middle of `box` lies. Runs of things in this
/// order are compact.
std::uint64_t placeOnCurve(const Box& box, const Box& area)
{
    constexpr int levels = 14;
    const double scale = ((1 << levels) - 1) / (magnitude(area.size()) + roundingError(0));
    const Vec2 point = ((box.low + box.high) / 2 - area.low) * scale;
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

    void build(const ShapeSet& walls, std::span<const int> components)
    {
        const std::vector<ShapeSet::Piece>& pieces = walls.pieces();
        chooseLengths(walls);
        strokes_.reserve(pieces.size());
        boxes_.reserve(pieces.size());
        for (int number = 0; number < std::ssize(pieces); ++number) {
            // The search looks across wrapped edges, so it needs no copies of cut faces.
            if (pieces[number].original == number)
                add(pieces[number].body, components[number]);
        }
        if (world_.edges == Edges::Reflect) {
            const auto& [low, high] = inside_;
            forEachSide({low, {high.x(), low.y()}, high, {low.x(), high.y()}},
                        [&](const Vec2& from, const Vec2& to) {
                            add(Capsule{from, to}, components.back());
                        });
        }
        if (!strokes_.empty())
            arrange(components.size());
    }

private:
    /// Long strokes are cut up, to keep their boxes small, up to a total in proportion to the
    /// number of pieces.
    void chooseLengths(const ShapeSet& walls)
    {
        const Box area = world_.edges == Edges::Reflect
                           ? inside_
                           : walls.index().bounds().intersected(inside_);
        const auto count = static_cast<double>(walls.pieces().size() + 1);
        const Vec2 size = area.isEmpty() ? Vec2{} : area.size();
        const double spacing
            = std::max(std::sqrt(size.x() * size.y() / count), magnitude(size) / count);
        double total = 0;
        for (const ShapeSet::Piece& piece : walls.pieces()) {
            const auto [from, to, radius] = capsuleRound(piece.body);
            total += length(to - from);
        }
        tree_.spacing_ = static_cast<float>(spacing);
        longest_ = std::min(std::max(3 * spacing, total / (4 * count + 64)), shortestPeriod_ / 4);
    }

    void add(const Convex& body, int component)
    {
        constexpr double mostLinks = 64;
        const bool wraps = world_.edges == Edges::Wrap;
        auto [from, to, radius] = capsuleRound(body);
        if (wraps) {
            const Vec2 way = to - from;
            const auto part = inside_.padded(radius + shortestPeriod_ / 64).clip(from, way);
            if (!part)
                return;
            to = part->end < 1 ? from + way * part->end : to;
            from += way * part->begin;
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
            const bool isClipped = wraps && !(kept.contains(box.low) && kept.contains(box.high));
            const Fit fit = std::holds_alternative<Oval>(body) ? Fit::Loose
                          : isClipped                          ? Fit::Clipped
                                                               : Fit::Exact;
            strokes_.push_back(strokeOf(capsule, fit));
            boxes_.push_back(box);
            components_.push_back(component);
        }
    }

    void arrange(std::size_t componentCount)
    {
        std::vector<int> wallOf(componentCount, -1);
        std::vector<Wall> walls;
        std::vector<Box> wallBoxes;
        for (std::size_t number = 0; number < strokes_.size(); ++number) {
            int& wall = wallOf[components_[number]];
            if (wall < 0) {
                wall = static_cast<int>(walls.size());
                walls.emplace_back();
                wallBoxes.emplace_back();
            }
            const Stroke& stroke = strokes_[number];
            const float reach = std::max(-stroke.first, stroke.last) + std::abs(stroke.height);
            walls[wall].size = std::max(walls[wall].size, reach + stroke.radius);
            ++walls[wall].count;
            wallBoxes[wall] = wallBoxes[wall].united(boxes_[number]);
        }

        const Box area = united(wallBoxes);
        std::vector<int> next(walls.size());
        std::vector<Box> boxes;
        int filled = 0;
        std::vector<int> order(walls.size());
        std::iota(order.begin(), order.end(), 0);
        sortAlongCurve(order, wallBoxes, area);
        for (const int wall : order) {
            next[wall] = walls[wall].first = std::exchange(filled, filled + walls[wall].count);
            tree_.walls_.push_back(walls[wall]);
            boxes.push_back(wallBoxes[wall]);
        }
        tree_.root_ = grow(boxes, 0);

        order.resize(filled);
        for (int number = 0; number < filled; ++number)
            order[next[wallOf[components_[number]]]++] = number;
        for (Wall& wall : tree_.walls_) {
            if (wall.count <= fewStrokes)
                continue;
            const std::span<int> own = std::span(order).subspan(wall.first, wall.count);
            sortAlongCurve(own, boxes_, area);
            boxes.resize(own.size());
            std::ranges::transform(own, boxes.begin(), [&](int number) { return boxes_[number]; });
            wall.root = grow(boxes, wall.first);
        }
        tree_.strokes_.resize(filled);
        std::ranges::transform(order, tree_.strokes_.begin(),
                               [&](int number) { return strokes_[number]; });
        const float size = std::ranges::max(walls, {}, &Wall::size).size;
        tree_.longestRange_ = static_cast<float>(0.49 * shortestPeriod_ - size);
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
                    node.middles[axis][slot] = static_cast<float>((box.low + box.high)[axis] / 2);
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
    std::vector<int> components_;
};

WallTree::WallTree(const ShapeSet& walls, std::span<const int> components, const World& world)
{
    Builder(*this, world).build(walls, components);
}

} // namespace volery
