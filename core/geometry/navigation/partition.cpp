#include "volery/geometry/navigation/partition.h"

#include "volery/geometry/edges.h"

namespace volery {
namespace {

using Occluder = Partition::Occluder;

constexpr std::size_t mostSitesInCell = 12;

/// The spines of strokes, and a cross in each round body.
std::vector<Occluder> occludersIn(const ShapeSet& walls)
{
    std::vector<Occluder> occluders;
    const auto addCross = [&](const Oval& oval) {
        for (const Vec2& arm : {oval.axis * oval.major, perpendicular(oval.axis) * oval.minor})
            occluders.push_back({oval.centre - arm, oval.centre + arm});
    };
    for (const ShapeSet::Piece& piece : walls.pieces()) {
        const auto* capsule = std::get_if<Capsule>(&piece.body);
        if (!capsule)
            addCross(std::get<Oval>(piece.body));
        else if (capsule->from != capsule->to)
            occluders.push_back({capsule->from, capsule->to});
        else if (capsule->radius > 0)
            addCross({capsule->from, {1, 0}, capsule->radius, capsule->radius});
    }
    return occluders;
}

/// The parts overlap slightly, so that no ray slips between those of neighbouring cells.
std::vector<Occluder> partsIn(const Box& box, const std::vector<Occluder>& occluders)
{
    std::vector<Occluder> parts;
    parts.reserve(occluders.size());
    for (const auto& [from, to] : occluders) {
        const Vec2 way = to - from;
        const Box padded = box.padded(64 * roundingError(std::max(magnitude(from), magnitude(to))));
        if (padded.contains(from) && padded.contains(to))
            parts.push_back({from, to});
        else if (const auto part
                 = padded.overlaps(Box::between(from, to)) ? padded.clip(from, way) : std::nullopt)
            parts.push_back(
                {from + way * part->begin, part->end < 1 ? from + way * part->end : to});
    }
    return parts;
}

struct Cut {
    int axis = 0;
    double level = 0;
};

/// Empty space comes off first, or cells would be long strips that every ray has to cross.
Cut cutFor(const Box& box, const Box& spread)
{
    const double width = magnitude(spread.size());
    for (const int axis : {0, 1}) {
        if (spread.low[axis] - box.low[axis] > 2 * width)
            return {axis, spread.low[axis] - width};
        if (box.high[axis] - spread.high[axis] > 2 * width)
            return {axis, spread.high[axis] + width};
    }
    const int axis = spread.size().x() >= spread.size().y() ? 0 : 1;
    return {axis, (spread.low[axis] + spread.high[axis]) / 2};
}

} // namespace

Partition::Partition(const Solids& solids, std::span<const Corner> corners)
{
    const Box whole = footprint(solids.world()).intersected(Box::around({}, 1e30));
    const std::vector<Occluder> occluders = partsIn(whole, occludersIn(solids.walls()));
    std::vector<Site> sites;
    sites.reserve(corners.size() + occluders.size());
    for (int corner = 0; corner < std::ssize(corners); ++corner)
        sites.push_back({corners[corner].position, corner});
    for (const auto& [from, to] : occluders)
        sites.push_back({(from + to) / 2});
    build(whole, sites, occluders);
}

void Partition::build(const Box& box, std::span<Site> sites, const std::vector<Occluder>& occluders)
{
    Box spread;
    for (const Site& site : sites)
        spread = spread.united({site.point, site.point});
    const std::size_t place = nodes_.size();
    nodes_.push_back({box});

    if (sites.size() <= mostSitesInCell || magnitude(spread.size()) <= standoff(spread.low)) {
        nodes_[place].cell = static_cast<int>(cells_.size());
        Cell& cell = cells_.emplace_back(Cell{.occluders = occluders});
        for (const Site& site : sites) {
            if (site.corner >= 0)
                cell.corners.push_back(site.corner);
        }
        std::ranges::sort(cell.corners); // as libraries partition in different orders
        return;
    }

    const Cut cut = cutFor(box, spread);
    nodes_[place].axis = cut.axis;
    nodes_[place].level = cut.level;
    const auto highSites = std::ranges::partition(
        sites, [&](const Site& site) { return site.point[cut.axis] < cut.level; });
    Box low = box;
    Box high = box;
    low.high[cut.axis] = high.low[cut.axis] = cut.level;
    build(low, {sites.begin(), highSites.begin()}, partsIn(low, occluders));
    nodes_[place].high = static_cast<int>(nodes_.size());
    build(high, highSites, partsIn(high, occluders));
}

std::vector<Partition::Match> Partition::matchesWith(const Partition& other) const
{
    std::vector<Match> matches;
    std::vector<std::pair<int, int>> waiting{{0, 0}};
    while (!waiting.empty()) {
        const auto [own, theirs] = waiting.back();
        waiting.pop_back();
        const Node& a = nodes_[own];
        const Node& b = other.nodes_[theirs];
        if (a.cell >= 0 && b.cell >= 0)
            matches.push_back({a.cell, b.cell, a.box});
        else if (a.cell < 0 && b.cell < 0 && a.axis == b.axis && a.level == b.level)
            waiting.insert(waiting.end(), {{a.high, b.high}, {own + 1, theirs + 1}});
    }
    return matches;
}

int Partition::cellAt(const Vec2& point) const
{
    int number = 0;
    while (nodes_[number].cell < 0) {
        const Node& node = nodes_[number];
        number = point[node.axis] < node.level ? number + 1 : node.high;
    }
    return nodes_[number].cell;
}

} // namespace volery
