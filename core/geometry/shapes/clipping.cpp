#include "volery/geometry/shapes/clipping.h"

namespace volery {
namespace {

/// One side of a box: the points at `level` on `axis`, from `low` to `high` on the other.
struct ClipEdge {
    int axis = 0;
    double level = 0;
    double low = 0;
    double high = 0;

    Vec2 at(double across) const { return axis == 0 ? Vec2{level, across} : Vec2{across, level}; }
};

std::array<ClipEdge, 4> clipEdgesOf(const Box& box)
{
    const auto& [low, high] = box;
    return {{{0, low.x(), low.y(), high.y()},
             {0, high.x(), low.y(), high.y()},
             {1, low.y(), low.x(), high.x()},
             {1, high.y(), low.x(), high.x()}}};
}

void cut(const Convex& body, const ClipEdge& edge, std::vector<Capsule>& faces)
{
    const double margin = touchingDistance(body) / 4;
    const Box near
        = bounds(body).padded(margin).intersected({edge.at(edge.low), edge.at(edge.high)});
    if (near.isEmpty())
        return;
    const Vec2 way = near.size();
    const auto first = approach(body, near.low, way, margin);
    const auto last = approach(body, near.high, -way, margin);
    if (first && last)
        faces.push_back({near.low + way * first->share, near.high - way * last->share});
}

void cut(const Area& area, const ClipEdge& edge, std::vector<Capsule>& faces)
{
    const std::span<const Area::Crossing> crossings = area.crossings(edge.axis, edge.level);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const double low = std::max(edge.low, crossings[i].across);
        const double high = std::min(edge.high, crossings[i + 1].across);
        if (low <= high)
            faces.push_back({edge.at(low), edge.at(high)});
    }
}

} // namespace

std::vector<Capsule> clip(Figure& figure, const Box& box)
{
    const std::array<ClipEdge, 4> edges = clipEdgesOf(box);
    std::vector<Capsule> faces;
    std::erase_if(figure.bodies, [&](const Convex& body) {
        const std::size_t facesBefore = faces.size();
        for (const ClipEdge& edge : edges)
            cut(body, edge, faces);
        return faces.size() == facesBefore && !box.contains(anchor(body));
    });
    for (const ClipEdge& edge : edges) {
        if (figure.area)
            cut(*figure.area, edge, faces);
    }
    return faces;
}

std::vector<Capsule> copiesAcross(const Capsule& face, const Box& world)
{
    const Box reach = world.padded(roundingError(magnitude(world)));
    std::vector<Capsule> copies;
    for (const double x : {-1, 0, 1}) {
        for (const double y : {-1, 0, 1}) {
            const Vec2 shift{x * world.size().x(), y * world.size().y()};
            const Capsule copy{face.from + shift, face.to + shift};
            if (shift != Vec2{} && bounds(copy).overlaps(reach))
                copies.push_back(copy);
        }
    }
    return copies;
}

} // namespace volery
