#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/base/spelling.h"
#include "volery/geometry/shapes/booleans.h"
#include "volery/io/drawings/readers.h"
#include "volery/io/drawings/scanner.h"
#include "volery/scenario/ranges.h"

#include <QString>

#include <fmt/core.h>

// GEOS has a reader, but it cannot say where a fault is, and drops all but the first geometry.

namespace volery {
namespace {

class WktReader {
public:
    explicit WktReader(std::string_view text)
        : text_(text)
        , scanner_(text)
    {
    }

    Drawing read()
    {
        while (!scanner_.isAtEnd()) {
            reportProgress("Reading the drawing", 1
                                                      - static_cast<double>(scanner_.rest().size())
                                                            / static_cast<double>(text_.size()));
            if (scanner_.take('#'))
                scanner_.skipLine();
            else if (!scanner_.take(';') && !scanner_.take(',') && !scanner_.take('"'))
                geometry(0);
        }
        drawing_.skipped = omissions_.sentences();
        return std::move(drawing_);
    }

private:
    std::string place()
    {
        const std::string_view before = text_.substr(0, text_.size() - scanner_.rest().size());
        return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                           before.size() - before.rfind('\n'));
    }

    InputError unexpected(std::string_view wanted)
    {
        if (scanner_.isAtEnd())
            return InputError(fmt::format("it is cut short: it ends where {} should be.", wanted));
        const QString found = QString::fromUtf8(QByteArrayView(scanner_.rest().substr(0, 80)));
        return InputError(fmt::format("at {} there should be {}, not \"{}\".", place(), wanted,
                                      found.simplified().left(20).toStdString()));
    }

    bool takeWord(std::string_view word)
    {
        Scanner ahead = scanner_;
        const bool found = folded(ahead.word()) == word;
        if (found)
            scanner_ = ahead;
        return found;
    }

    template <typename Read>
    void list(const Read& readMember)
    {
        if (takeWord("empty"))
            return;
        if (!scanner_.take('('))
            throw unexpected("an opening bracket");
        do
            readMember();
        while (scanner_.take(','));
        if (!scanner_.take(')'))
            throw unexpected("a comma or a closing bracket");
    }

    Vec2 point()
    {
        const Scanner start = scanner_;
        std::vector<double> numbers;
        while (numbers.size() < 4) {
            const std::optional<double> number = scanner_.separateNumber();
            if (!number)
                break;
            numbers.push_back(*number);
        }
        if (numbers.size() < 2 || (axes_ != 0 && numbers.size() != axes_)) {
            if (!scanner_.isAtEnd())
                scanner_ = start;
            throw unexpected(fmt::format("{} numbers with spaces between, such as \"1.5 2{}\"",
                                         std::max<std::size_t>(axes_, 2), axes_ > 2 ? " 0" : ""));
        }
        axes_ = numbers.size();
        checkVertexCount(++vertices_);
        return {numbers[0], numbers[1]};
    }

    /// Without a last point that repeats the first.
    Line chain()
    {
        Line line;
        list([&] { line.points.push_back(point()); });
        line.closed = line.points.size() > 3 && line.points.front() == line.points.back();
        if (line.closed) {
            line.points.pop_back();
            --vertices_;
        }
        return line;
    }

    std::string nextId(const std::string& kind) { return kind + std::to_string(++counts_[kind]); }

    void add(const std::string& id, const std::string& kind, std::vector<Shape> shapes)
    {
        if (shapes.empty()) {
            omissions_.note("Skipped what is empty or flat", id);
            return;
        }
        if (axes_ > 2)
            omissions_.note("Used only the x and y of", id);
        drawing_.parts.push_back(
            {.id = id, .kind = kind, .style = kind + "s", .shapes = std::move(shapes)});
    }

    void line()
    {
        const Shape shape = chain();
        add(nextId("line"), "line", fault(shape) ? std::vector<Shape>() : std::vector{shape});
    }

    void polygon()
    {
        std::vector<Ring> rings;
        list([&] { rings.push_back(chain().points); });
        rings.resize(std::max<std::size_t>(rings.size(), 1));
        const Polygon given{rings.front(), {rings.begin() + 1, rings.end()}};
        const std::string id = nextId("polygon");
        if (!fault(given)) {
            add(id, "polygon", {given});
            return;
        }
        const std::vector<Polygon> pieces = repaired(given);
        if (!pieces.empty())
            omissions_.note("Repaired polygons that cross themselves or their holes", id);
        add(id, "polygon", {pieces.begin(), pieces.end()});
    }

    void skipPoints()
    {
        list([&] {
            if (scanner_.rest().starts_with('('))
                list([&] { point(); });
            else if (!takeWord("empty"))
                point();
            omissions_.note("Skipped points", nextId("point"));
        });
    }

    /// PostGIS starts with "SRID=4326;", and may join the "M" to the type.
    std::string type()
    {
        if (takeWord("srid") && !(scanner_.take('=') && scanner_.number() && scanner_.take(';')))
            throw unexpected("a reference system such as \"SRID=4326;\"");
        const Scanner start = scanner_;
        std::string word = folded(scanner_.word());
        axes_ = takeWord("zm") ? 4 : takeWord("z") || takeWord("m") ? 3 : 0;
        for (const char suffix : {'m', 'z'}) {
            if (word.ends_with(suffix))
                word.pop_back();
        }
        constexpr auto known = std::to_array<std::string_view>(
            {"point", "multipoint", "linestring", "linearring", "multilinestring", "polygon",
             "triangle", "multipolygon", "geometrycollection"});
        if (std::ranges::find(known, word) != known.end())
            return word;
        scanner_ = start;
        if (word.find("curve") != std::string::npos || word == "circularstring"
            || word == "multisurface")
            throw InputError(fmt::format(
                "at {} there is a curve; export the geometry with straight segments.", place()));
        const InputError error = unexpected("POLYGON, LINESTRING or a collection of them");
        throw counts_.empty() && !scanner_.isAtEnd()
            ? InputError(fmt::format("it is not SVG, WKT or a picture. As WKT, {}", error.what()))
            : error;
    }

    void geometry(int depth)
    {
        if (depth > limits::nesting)
            throw InputError(
                fmt::format("its collections are nested more than {} deep.", limits::nesting));
        const std::string word = type();
        if (word == "geometrycollection")
            list([&] { geometry(depth + 1); });
        else if (word == "multipolygon")
            list([&] { polygon(); });
        else if (word == "multilinestring")
            list([&] { line(); });
        else if (word == "polygon" || word == "triangle")
            polygon();
        else if (word.starts_with("line"))
            line();
        else
            skipPoints();
    }

    std::string_view text_;
    Scanner scanner_;
    Drawing drawing_;
    Omissions omissions_;
    std::map<std::string, int> counts_;
    std::size_t axes_ = 0; ///< Of the points of this geometry; 0 until the first.
    std::size_t vertices_ = 0;
};

} // namespace

Drawing parseWkt(std::string_view text)
{
    return WktReader(text).read();
}

} // namespace volery
