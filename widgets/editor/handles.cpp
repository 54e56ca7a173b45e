#include "widgets/editor/handles.h"

#include "volery/geometry/angle.h"
#include "volery/geometry/shapes/transform.h"
#include "widgets/controls/text.h"
#include "widgets/editor/snapping.h"

#include <QObject>

namespace volery {

namespace {

using Kind = Handle::Kind;

// In pixels.
constexpr double clearance = 13;
constexpr double stalk = 22;
constexpr double shortestSplitSide = 36;
constexpr double shortestSideWithMiddle = 28;

constexpr std::size_t mostVertices = 1500;

struct Frame {
    Vec2 centre;
    Vec2 size;
    double angle = 0;
    bool isOwn = false; ///< It is one shape's own centre, size and angle.

    Vec2 at(const Vec2& side, double margin = 0) const
    {
        return centre
             + rotated(Vec2::of([&](int axis) { return side[axis] * (size[axis] / 2 + margin); }),
                       direction(angle));
    }
};

Frame frameOf(const Pieces& pieces)
{
    const Shape& first = pieces.front().shape;
    if (const auto* rectangle = std::get_if<Rectangle>(&first); rectangle && pieces.size() == 1)
        return {rectangle->centre, rectangle->size, rectangle->angle, true};
    if (const auto* ellipse = std::get_if<Ellipse>(&first); ellipse && pieces.size() == 1)
        return {ellipse->centre, ellipse->size, ellipse->angle, true};
    const Box box = skeletonBounds(pieces);
    return {box.middle(), box.size(), 0,
            pieces.size() == 1 && std::holds_alternative<Circle>(first)};
}

/// How far the walls' thickness reaches beyond their middles.
double overhang(const Pieces& pieces)
{
    double most = 0;
    for (const auto& [item, shape] : pieces)
        most = std::max(most, bounds(shape).high.x() - skeletonBounds(shape).high.x());
    return most;
}

void addFrame(Handles& handles, const Pieces& pieces, double pixel)
{
    const Frame frame = frameOf(pieces);
    // Handles keep clear of a small shape, so that it can still be dragged.
    const double margin = frame.isOwn ? std::max(0.0, clearance * pixel - magnitude(frame.size) / 2)
                                      : overhang(pieces) + clearance * pixel;
    for (const Vec2& side : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}})
        handles.frame.push_back(frame.at(side, margin));
    for (const Vec2& side : {Vec2{0, -1}, Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{-1, -1},
                             Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        const auto suits = [&](int axis) {
            return side[axis] != 0 ? frame.size[axis] > 0
                                   : frame.size[axis] + 2 * margin > shortestSideWithMiddle * pixel
                                         || frame.size[1 - axis] > frame.size[axis];
        };
        if (suits(0) && suits(1))
            handles.all.push_back({Kind::Scale, frame.at(side), frame.at(side, margin), side});
    }
    const Vec2 knob = frame.at({{0, 1}}, margin + stalk * pixel);
    handles.all.push_back({Kind::Turn, knob, knob, {{0, 1}}});
}

void addVertices(Handles& handles, const Shape& shape, const Box& view, double pixel)
{
    std::vector<Handle> vertices;
    std::vector<Handle> middles;
    const std::vector<Chain> chains = chainsOf(shape);
    for (std::size_t number = 0; number < chains.size(); ++number) {
        const Chain& chain = chains[number];
        for (std::size_t index = 0; index < chain.points.size(); ++index) {
            const Vec2& point = chain.points[index];
            const Vec2 middle = (point + chain.end(index)) / 2.0;
            if (view.contains(point))
                vertices.push_back({Kind::Vertex, point, point, {}, number, index});
            if (index < chain.sides() && view.contains(middle)
                && length(chain.end(index) - point) > shortestSplitSide * pixel)
                middles.push_back({Kind::NewVertex, middle, middle, {}, number, index + 1});
        }
    }
    if (vertices.size() > mostVertices)
        return;
    if (!std::holds_alternative<Doorway>(shape))
        std::ranges::copy(middles, std::back_inserter(handles.all));
    std::ranges::copy(vertices, std::back_inserter(handles.all));
}

void addOpening(Handles& handles, const Doorway& doorway, double pixel)
{
    const auto [start, end] = doorway.points;
    const Vec2 middle = start + (end - start) * doorway.at;
    handles.all.push_back({Kind::Opening, middle, middle});
    for (const double sense : {-1, 1}) {
        const Vec2 way = unit(end - start) * sense;
        handles.all.push_back({Kind::Jamb, middle + way * (doorway.width / 2),
                               middle + way * std::max(doorway.width / 2, clearance * pixel), way});
    }
}

/// A rectangle becomes a polygon for it.
std::vector<Vec2>& pointsOf(Shape& shape, std::size_t chain)
{
    if (std::holds_alternative<Rectangle>(shape))
        shape = Polygon{chainsOf(shape).front().points};
    if (auto* line = std::get_if<Line>(&shape))
        return line->points;
    auto& polygon = std::get<Polygon>(shape);
    return chain == 0 ? polygon.points : polygon.holes[chain - 1];
}

QString scale(Pieces& pieces, const Handle& handle, const Pull& pull)
{
    const Frame frame = frameOf(pieces);
    const Vec2 pivot = pull.fromCentre ? frame.centre : frame.at(-handle.side);
    const Vec2 reach
        = rotated(pull.to - pivot, direction(-frame.angle)) * (pull.fromCentre ? 2.0 : 1.0);
    Vec2 factors = Vec2::of([&](int axis) {
        if (handle.side[axis] == 0)
            return 1.0;
        const double size = frame.angle == 0 ? reach[axis] : roundedTo(reach[axis], pull.step);
        return std::copysign(std::max(std::abs(size), pull.step), size) * handle.side[axis]
             / frame.size[axis];
    });
    const bool isCorner = handle.side.x() != 0 && handle.side.y() != 0;
    if (pull.keepsShape
        || (isCorner && frame.isOwn && std::holds_alternative<Circle>(pieces.front().shape))) {
        const double common = isCorner ? magnitude(factors) : std::abs(factors.x() * factors.y());
        factors = Vec2::of([&](int axis) { return std::copysign(common, factors[axis]); });
    }
    for (Piece& piece : pieces)
        piece.shape = stretched(piece.shape, pivot, factors, frame.angle);
    return sizeText(Vec2::of([&](int axis) { return std::abs(frame.size[axis] * factors[axis]); }));
}

QString turn(Pieces& pieces, const Pull& pull)
{
    const Frame frame = frameOf(pieces);
    const double angle
        = roundedTo(std::remainder(degreesOf(pull.to - frame.centre) - 90, 360), pull.angleStep);
    for (Piece& piece : pieces)
        piece.shape = turned(piece.shape, frame.centre, angle - frame.angle);
    return numberText(angle, 4) + "°";
}

QString pullDoorway(Doorway& doorway, const Handle& handle, const Pull& pull)
{
    auto& [start, end] = doorway.points;
    if (handle.kind == Kind::Vertex)
        doorway.points[handle.index] = pull.to;
    const double whole = length(end - start);
    if (handle.kind == Kind::Jamb)
        doorway.width = std::max(
            0.0, roundedTo(2 * dot(pull.to - (start + (end - start) * doorway.at), handle.side),
                           pull.step));
    doorway.width = std::min(doorway.width, whole);
    if (handle.kind == Kind::Opening) {
        const double half = doorway.width / 2;
        doorway.at = roundedTo(
            std::clamp(dot(pull.to - start, unit(end - start)), half, whole - half) / whole, 1e-6);
        return QObject::tr("%1 along").arg(numberText(doorway.at * whole, 4));
    }
    return handle.kind == Kind::Jamb ? QObject::tr("opening %1").arg(numberText(doorway.width, 6))
                                     : wayText(end - start);
}

} // namespace

Handles handlesOf(const Pieces& pieces, const Box& view, double pixel)
{
    Handles handles;
    if (pieces.empty())
        return handles;
    const auto& [item, shape] = pieces.front();
    if (pieces.size() > 1) {
        addFrame(handles, pieces, pixel);
    } else if (item.kind == ItemKind::Marker) {
        const auto& circle = std::get<Circle>(shape);
        handles.all.push_back(
            {Kind::Radius, circle.centre + Vec2{circle.radius, 0},
             circle.centre + Vec2{std::max(circle.radius, (clearance + 4) * pixel), 0}});
    } else if (const auto* doorway = std::get_if<Doorway>(&shape)) {
        addOpening(handles, *doorway, pixel);
        addVertices(handles, shape, view, pixel);
    } else {
        // Its two ends do all that a frame could for a straight line.
        const auto* line = std::get_if<Line>(&shape);
        if (!line || line->points.size() > 2)
            addFrame(handles, pieces, pixel);
        if (line || std::holds_alternative<Polygon>(shape))
            addVertices(handles, shape, view, pixel);
    }
    return handles;
}

Pulled pulled(Pieces pieces, const Handle& handle, const Pull& pull)
{
    QString dimensions = pointText(pull.to);
    Shape& shape = pieces.front().shape;
    if (handle.kind == Kind::Scale) {
        dimensions = scale(pieces, handle, pull);
    } else if (handle.kind == Kind::Turn) {
        dimensions = turn(pieces, pull);
    } else if (auto* circle = std::get_if<Circle>(&shape)) {
        circle->radius = roundedTo(length(pull.to - circle->centre), pull.step);
        dimensions = QObject::tr("radius %1").arg(numberText(circle->radius, 6));
    } else if (auto* doorway = std::get_if<Doorway>(&shape)) {
        dimensions = pullDoorway(*doorway, handle, pull);
    } else if (std::vector<Vec2>& points = pointsOf(shape, handle.chain);
               handle.kind == Kind::Vertex) {
        points[handle.index] = pull.to;
    } else {
        points.insert(points.begin() + std::ptrdiff_t(handle.index), pull.to);
    }
    return {std::move(pieces), dimensions};
}

std::optional<Handle> newVertexAt(const Shape& shape, const Vec2& point, double reach)
{
    if (std::holds_alternative<Doorway>(shape))
        return std::nullopt;
    std::optional<Handle> nearest;
    reach += overhang({{{}, shape}});
    const std::vector<Chain> chains = chainsOf(shape);
    for (std::size_t number = 0; number < chains.size(); ++number) {
        for (std::size_t side = 0; side < chains[number].sides(); ++side) {
            const Vec2 on
                = closestOnSegment(point, chains[number].points[side], chains[number].end(side));
            if (length(on - point) < reach) {
                reach = length(on - point);
                nearest = Handle{Kind::NewVertex, on, on, {}, number, side + 1};
            }
        }
    }
    return nearest;
}

std::optional<Shape> withoutVertex(Shape shape, const Handle& vertex)
{
    if (std::holds_alternative<Doorway>(shape))
        return std::nullopt;
    std::vector<Vec2>& points = pointsOf(shape, vertex.chain);
    points.erase(points.begin() + std::ptrdiff_t(vertex.index));
    auto* polygon = std::get_if<Polygon>(&shape);
    if (points.size() >= (polygon ? 3 : 2))
        return shape;
    if (vertex.chain == 0)
        return std::nullopt;
    polygon->holes.erase(polygon->holes.begin() + std::ptrdiff_t(vertex.chain - 1));
    return shape;
}

QString sizeText(const Vec2& size)
{
    return numberText(size.x(), 5) + " × " + numberText(size.y(), 5);
}

QString wayText(const Vec2& way)
{
    return QObject::tr("%1 at %2°")
        .arg(numberText(length(way), 4), numberText(roundedTo(degreesOf(way), 0.1), 4));
}

QString pointText(const Vec2& point)
{
    return numberText(point.x(), 6) + ", " + numberText(point.y(), 6);
}

} // namespace volery
