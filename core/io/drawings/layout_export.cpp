#include "volery/io/drawings/layout_export.h"

#include "volery/base/error.h"
#include "volery/base/sha256.h"
#include "volery/base/spelling.h"
#include "volery/geometry/shapes/booleans.h"
#include "volery/geometry/shapes/transform.h"

#include <QXmlStreamWriter>

#include <fmt/format.h>

namespace volery {
namespace {

/// What stands for a wall in a format that has no doorways, and draws no flat shapes.
std::vector<Line> linesOf(const Shape& shape)
{
    if (const auto* line = std::get_if<Line>(&shape))
        return {*line};
    std::vector<Line> lines;
    for (const auto& [from, to, radius] : capsules(shape))
        lines.push_back({{from, to}, 2 * radius});
    if (!std::holds_alternative<Doorway>(shape) && !hasArea(shape)) {
        const auto [first, last] = std::ranges::minmax(rings(shape, Box::endless).front());
        lines.push_back({{first, last}});
    }
    return lines;
}

class SvgWriter {
public:
    explicit SvgWriter(const Scenario& scenario)
        : size_(flat(scenario.world.size))
    {
        xml_.setAutoFormatting(true);
        xml_.setAutoFormattingIndent(2);
        xml_.writeStartDocument();
        xml_.writeStartElement("svg");
        set("xmlns", "http://www.w3.org/2000/svg");
        set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape");
        set("viewBox", fmt::format("0 0 {} {}", size_.x(), size_.y()));
        set("width", size_.x());
        set("height", size_.y());
        set("data-volery", "world");
        if (!scenario.title.empty())
            xml_.writeTextElement("title", QString::fromStdString(scenario.title).simplified());
        xml_.writeStartElement("g");
        set("id", "walls");
        set("inkscape:label", "Walls");
        set("inkscape:groupmode", "layer");
        set("fill-rule", "evenodd");
        set("stroke-linecap", "round");
        set("stroke-linejoin", "round");
        for (const Wall& wall : scenario.walls)
            write(wall);
        xml_.writeEndDocument();
    }

    std::string text() const { return bytes_.toStdString(); }

private:
    template <typename T>
    void set(const char* name, const T& value)
    {
        xml_.writeAttribute(name, QString::fromStdString(fmt::format("{}", value)));
    }

    Vec2 onPage(const Vec2& point) const
    {
        const double reach = std::max(magnitude(point), magnitude(size_));
        return {point.x(), tidied(size_.y() - point.y(), reach / 10)};
    }

    std::string subpath(const std::vector<Vec2>& points, bool isClosed) const
    {
        std::string data;
        for (const Vec2& point : points)
            data += fmt::format("{}{},{}", data.empty() ? 'M' : ' ', point.x(), onPage(point).y());
        return isClosed ? data + 'Z' : data;
    }

    void turn(const Vec2& centre, double angle)
    {
        if (angle != 0)
            set("transform",
                fmt::format("rotate({} {} {})", -angle, centre.x(), onPage(centre).y()));
    }

    void writeStrokes(const std::vector<Line>& lines)
    {
        std::string data;
        for (const Line& line : lines)
            data += subpath(line.points, line.closed);
        xml_.writeEmptyElement("path");
        set("d", data);
        set("fill", "none");
        set("stroke", "black");
        if (lines.front().thickness > 0)
            set("stroke-width", lines.front().thickness);
        else
            set("vector-effect", "non-scaling-stroke");
    }

    void writeArea(const Shape& shape)
    {
        if (const auto* rectangle = std::get_if<Rectangle>(&shape)) {
            const Vec2 corner = onPage(rectangle->centre) - rectangle->size / 2;
            xml_.writeEmptyElement("rect");
            set("x", fmt::format("{:.15g}", corner.x()));
            set("y", fmt::format("{:.15g}", corner.y()));
            set("width", rectangle->size.x());
            set("height", rectangle->size.y());
            turn(rectangle->centre, rectangle->angle);
        } else if (const auto* ellipse = std::get_if<Ellipse>(&shape)) {
            xml_.writeEmptyElement("ellipse");
            set("cx", ellipse->centre.x());
            set("cy", onPage(ellipse->centre).y());
            set("rx", ellipse->size.x() / 2);
            set("ry", ellipse->size.y() / 2);
            turn(ellipse->centre, ellipse->angle);
        } else if (const auto* circle = std::get_if<Circle>(&shape)) {
            xml_.writeEmptyElement("circle");
            set("cx", circle->centre.x());
            set("cy", onPage(circle->centre).y());
            set("r", circle->radius);
        } else {
            std::string data;
            for (const Ring& ring : rings(shape, 0))
                data += subpath(ring, true);
            xml_.writeEmptyElement("path");
            set("d", data);
        }
    }

    void write(const Wall& wall)
    {
        const std::vector<Line> lines = linesOf(wall.shape);
        if (!lines.empty())
            writeStrokes(lines);
        else if (hasArea(wall.shape))
            writeArea(wall.shape);
        else
            return; // a doorway that is all opening
        if (!wall.name.empty())
            set("inkscape:label", wall.name);
    }

    Vec2 size_;
    QByteArray bytes_;
    QXmlStreamWriter xml_{&bytes_};
};

std::string wktChain(std::vector<Vec2> points, bool isClosed)
{
    if (isClosed)
        points.push_back(points.front());
    std::string text;
    for (const Vec2& point : points)
        text += fmt::format("{}{} {}", text.empty() ? "(" : ", ", point.x(), point.y());
    return text + ')';
}

std::string wktPolygon(const Polygon& polygon)
{
    std::string text = "POLYGON (" + wktChain(polygon.points, true);
    for (const Ring& hole : polygon.holes)
        text += ", " + wktChain(hole, true);
    return text + ')';
}

/// The last line of an SVG file, which any editing of the lines before it makes untrue.
std::string digestComment(std::string_view before)
{
    return fmt::format("<!-- Exported by Volery, sha256 {} -->\n", sha256OfText(before));
}

} // namespace

std::string wallsAsSvg(const Scenario& scenario)
{
    const std::string text = SvgWriter(scenario).text();
    return text + digestComment(text);
}

bool isUneditedExport(std::string_view text)
{
    const std::size_t last = text.rfind("<!--");
    return last != text.npos && text.substr(last) == digestComment(text.substr(0, last));
}

std::string wallsAsWkt(const Scenario& scenario)
{
    std::vector<std::string> members;
    for (const Wall& wall : scenario.walls) {
        if (const auto* polygon = std::get_if<Polygon>(&wall.shape)) {
            members.push_back(wktPolygon(*polygon));
        } else if (hasArea(wall.shape)) {
            for (const Polygon& piece : united({&wall.shape, 1}))
                members.push_back(wktPolygon(piece));
        } else {
            for (const Line& line : linesOf(wall.shape))
                members.push_back("LINESTRING " + wktChain(line.points, line.closed));
        }
    }
    if (members.empty())
        return "GEOMETRYCOLLECTION EMPTY\n";
    return fmt::format("GEOMETRYCOLLECTION (\n{}\n)\n", fmt::join(members, ",\n"));
}

std::string exportedWalls(const Scenario& scenario, const std::filesystem::path& file)
{
    const std::string extension = folded(file.extension().string());
    if (extension != ".svg" && extension != ".wkt")
        throw InputError(
            fmt::format("cannot export to {}: its name must end in .svg or .wkt.", file.string()));
    if (scenario.walls.empty())
        throw InputError("There are no walls to export.");
    return extension == ".svg" ? wallsAsSvg(scenario) : wallsAsWkt(scenario);
}

} // namespace volery
