#include "volery/base/progress.h"
#include "volery/geometry/shapes/area.h"
#include "volery/geometry/shapes/booleans.h"

#include <algorithm>

// Douglas and Peucker's method, which here refuses a chord that would meet any other side. GEOS
// has the same, but as one call that can be neither watched nor interrupted.

namespace volery {
namespace {

/// Rounds as GEOS does. On a grid of pixels many distances tie, with each other or the tolerance.
double distanceTo(const Area::Side& side, const Vec2& point)
{
    const Vec2 along = side.to - side.from;
    if (dot(point - side.from, along) <= 0)
        return length(point - side.from);
    if (dot(point - side.to, along) >= 0)
        return length(point - side.to);
    return std::abs(cross(along, point - side.from) / dot(along, along)) * length(along);
}

/// Sharing an end does not count.
bool meet(const Area::Side& a, const Area::Side& b)
{
    const auto height = [](const Area::Side& side, const Vec2& point) {
        return cross(side.to - side.from, point - side.from);
    };
    const auto holds = [&](const Area::Side& side, const Vec2& point) {
        return height(side, point) == 0 && dot(point - side.from, point - side.to) < 0;
    };
    return (height(a, b.from) * height(a, b.to) < 0 && height(b, a.from) * height(b, a.to) < 0)
        || holds(a, b.from) || holds(a, b.to) || holds(b, a.from) || holds(b, a.to);
}

/// The sides from `first` up to `end`, which `splits` splits have cut out of their ring.
struct Section {
    int first = 0;
    int end = 0;
    int splits = 0;
};

} // namespace

std::vector<Ring> simplifiedRings(const std::vector<Ring>& rings, double tolerance)
{
    // A side is overwritten by the chord that replaces it. That stays within `tolerance` of the
    // sides, so the tree of their first places can still find it.
    std::vector<Area::Side> sides;
    std::vector<BoxTree::Entry> boxes;
    for (const Ring& ring : rings) {
        forEachSide(ring, [&](const Vec2& from, const Vec2& to) {
            boxes.push_back({Box::between(from, to).padded(tolerance), int(sides.size())});
            sides.push_back({from, to});
        });
    }
    const BoxTree tree(std::move(boxes));
    const auto meetsOthers = [&](const Area::Side& chord, const Section& section) {
        const auto isNear = [&](const Box& box) {
            return box.clip(chord.from, chord.to - chord.from).has_value();
        };
        return tree.any(isNear, [&](int side) {
            return (side < section.first || side >= section.end) && meet(chord, sides[side]);
        });
    };

    constexpr int sidesPerReport = 10'000;
    int sinceReport = 0;
    int done = 0;
    std::vector<Ring> result;
    for (const Ring& ring : rings) {
        Ring& kept = result.emplace_back();
        for (std::vector<Section> waiting{{done, done + int(ring.size())}}; !waiting.empty();) {
            const auto [first, end, splits] = waiting.back();
            waiting.pop_back();
            if (sinceReport += end - first; sinceReport > sidesPerReport) {
                reportProgress("Smoothing the outlines", double(done) / double(sides.size()));
                sinceReport = 0;
            }
            const Area::Side chord{sides[first].from, sides[end - 1].to};
            int furthest = first;
            double distance = -1;
            for (int side = first + 1; side < end; ++side) {
                if (const double own = distanceTo(chord, sides[side].from); own > distance) {
                    distance = own;
                    furthest = side;
                }
            }
            const bool leavesATriangle = splits >= 2 || kept.size() >= 3;
            if (end - first == 1
                || (distance <= tolerance && leavesATriangle
                    && !meetsOthers(chord, {first, end}))) {
                std::fill(sides.begin() + first, sides.begin() + end, chord);
                kept.push_back(chord.from);
                done = end;
            } else {
                waiting.push_back({furthest, end, splits + 1});
                waiting.push_back({first, furthest, splits + 1});
            }
        }
    }
    return result;
}

} // namespace volery
