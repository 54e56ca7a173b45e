#include "volery/geometry/angle.h"
#include "volery/io/drawings/readers.h"
#include "volery/io/drawings/scanner.h"
#include "volery/io/drawings/svg_geometry.h"

#include <numbers>
#include <utility>

// The grammar and the conversion of arcs are those of SVG 1.1, section 8.3 and appendix F.6.

namespace volery {
namespace {

class PathBuilder {
public:
    PathBuilder(const Affine& transform, double tolerance)
        : transform_(transform)
        , tolerance_(tolerance)
    {
    }

    const Vec2& position() const { return position_; }
    std::vector<Line> take() { return std::move(subpaths_); }

    void moveTo(const Vec2& point)
    {
        start_ = position_ = point;
        isDown_ = false;
    }

    void lineTo(const Vec2& point)
    {
        if (!std::exchange(isDown_, true))
            subpaths_.push_back({{transform_(position_)}});
        position_ = point;
        std::vector<Vec2>& points = subpaths_.back().points;
        if (!isSame(transform_(point), points.back())) {
            checkVertexCount(++vertices_);
            points.push_back(transform_(point));
        }
    }

    void close()
    {
        lineTo(position_);
        Line& line = subpaths_.back();
        if (line.points.size() > 1 && isSame(line.points.front(), line.points.back()))
            line.points.pop_back();
        line.closed = line.points.size() > 2;
        moveTo(start_);
    }

    void curveTo(const Vec2& first, const Vec2& second, const Vec2& end)
    {
        const Vec2 from = position_;
        const double size = span(first - from) + span(second - first) + span(end - second);
        const double bend
            = std::max(span(from - first * 2 + second), span(first - second * 2 + end));
        const int pieces = piecesFor(6 * bend, size);
        for (int piece = 1; piece < pieces; ++piece) {
            const double t = static_cast<double>(piece) / pieces;
            const double s = 1 - t;
            lineTo(from * (s * s * s) + first * (3 * s * s * t) + second * (3 * s * t * t)
                   + end * (t * t * t));
        }
        lineTo(end);
    }

    void arcTo(Vec2 radii, double degrees, bool isLarge, bool isPositive, const Vec2& end)
    {
        radii = {std::abs(radii.x()), std::abs(radii.y())};
        const Vec2 turn = direction(degrees);
        const Vec2 half = rotated((position_ - end) / 2, {turn.x(), -turn.y()});
        // In units that make the ellipse a unit circle.
        Vec2 chord{half.x() / radii.x(), half.y() / radii.y()};
        const double reach = length(chord);
        if (reach > 0 && std::isfinite(reach)) {
            radii = radii * std::max(reach, 1.0);
            chord = chord / std::max(reach, 1.0);
            const double rise = std::sqrt(std::max(0.0, 1 - dot(chord, chord)));
            const Vec2 centre = perpendicular(unit(chord)) * (isLarge == isPositive ? rise : -rise);
            const double small = 2 * std::asin(std::min(reach, 1.0));
            const double angle = isLarge ? 2 * std::numbers::pi - small : small;

            const Affine ellipse{turn * radii.x(), perpendicular(turn) * radii.y(),
                                 (position_ + end) / 2};
            const double radius = std::max(span(ellipse.x), span(ellipse.y));
            const int pieces = piecesFor(radius * angle * angle, radius * std::min(angle, 1.0));
            const double step = (isPositive ? 180 : -180) * angle / std::numbers::pi / pieces;
            for (int piece = 1; piece < pieces; ++piece)
                lineTo(ellipse(centre + rotated(chord - centre, direction(step * piece))));
        }
        lineTo(end);
    }

private:
    /// Relative moves add up their rounding errors.
    static bool isSame(const Vec2& a, const Vec2& b)
    {
        return magnitude(a - b) <= 1e-12 * magnitude(a);
    }

    double span(const Vec2& offset) const { return length(transform_.along(offset)); }

    /// A chord strays by at most an eighth of the second derivative over its piece.
    int piecesFor(double secondDerivative, double size) const
    {
        const double tolerance = std::clamp(tolerance_, size / 1000, size / 50);
        const double pieces = std::ceil(std::sqrt(secondDerivative / (8 * tolerance)));
        return pieces > 1 ? static_cast<int>(std::min(pieces, 100.0)) : 1;
    }

    Affine transform_;
    double tolerance_;
    std::vector<Line> subpaths_;
    std::size_t vertices_ = 0;
    Vec2 position_;
    Vec2 start_;
    bool isDown_ = false;
};

using Numbers = std::array<double, 7>;

/// Nothing if `command` is unknown, or its numbers are missing.
std::optional<Numbers> numbersFor(char command, Scanner& scanner)
{
    constexpr std::string_view commands = "zhvmltsqca";
    constexpr std::array counts{0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    const std::size_t index = commands.find(command);
    if (index == std::string_view::npos)
        return {};
    Numbers numbers{};
    for (int i = 0; i < counts[index]; ++i) {
        std::optional<double> number;
        if (command != 'a' || (i != 3 && i != 4))
            number = scanner.number();
        else if (scanner.take('0')) // a flag needs nothing to end it
            number = 0;
        else if (scanner.take('1'))
            number = 1;
        if (!number)
            return {};
        scanner.take(',');
        numbers[i] = *number;
    }
    return numbers;
}

/// Returns the last control point, which the next curve may mirror.
Vec2 draw(PathBuilder& builder, char command, bool isRelative, const Numbers& numbers,
          const Vec2& mirrored)
{
    const Vec2 from = builder.position();
    const Vec2 base = isRelative ? from : Vec2{};
    const auto point = [&](int first) { return base + Vec2{numbers[first], numbers[first + 1]}; };
    const auto quadratic = [&](const Vec2& control, const Vec2& end) {
        builder.curveTo((from + control * 2) / 3, (end + control * 2) / 3, end);
        return control;
    };
    switch (command) {
    case 'c':
        builder.curveTo(point(0), point(2), point(4));
        return point(2);
    case 's':
        builder.curveTo(mirrored, point(0), point(2));
        return point(0);
    case 'q':
        return quadratic(point(0), point(2));
    case 't':
        return quadratic(mirrored, point(0));
    case 'a':
        builder.arcTo({numbers[0], numbers[1]}, numbers[2], numbers[3] != 0, numbers[4] != 0,
                      point(5));
        break;
    case 'm':
        builder.moveTo(point(0));
        break;
    case 'l':
        builder.lineTo(point(0));
        break;
    case 'h':
        builder.lineTo({base.x() + numbers[0], from.y()});
        break;
    case 'v':
        builder.lineTo({from.x(), base.y() + numbers[0]});
        break;
    default:
        builder.close();
    }
    return builder.position();
}

} // namespace

SvgPath parseSvgPath(std::string_view data, const Affine& transform, double tolerance)
{
    Scanner scanner(data);
    PathBuilder builder(transform, tolerance);
    char previous = 0;
    bool isRelative = false;
    Vec2 control;
    while (!scanner.isAtEnd()) {
        char command = previous == 'm' ? 'l' : previous == 'z' ? '\0' : previous;
        if (const std::string_view letter = scanner.word(1); !letter.empty()) {
            command = static_cast<char>(letter[0] | 0x20);
            isRelative = command == letter[0];
        }
        const std::optional<Numbers> numbers = numbersFor(command, scanner);
        if (!numbers || (previous == 0 && command != 'm'))
            return {builder.take(), true};
        const bool continues = (command == 's' && (previous == 'c' || previous == 's'))
                            || (command == 't' && (previous == 'q' || previous == 't'));
        control = draw(builder, command, isRelative, *numbers,
                       continues ? builder.position() * 2 - control : builder.position());
        previous = command;
    }
    return {builder.take()};
}

} // namespace volery
