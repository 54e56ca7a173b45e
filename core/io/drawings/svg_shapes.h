#pragma once

#include "volery/io/drawings/svg_document.h"
#include "volery/io/drawings/svg_geometry.h"

namespace volery {

/// How an element is filled and stroked, from its own properties and those that it inherits.
class SvgPaint {
public:
    SvgPaint within(const SvgElement& element) const;

    /// "#rrggbb" if it is given in numbers, else a name or "pattern". Empty if nothing shows.
    std::string fill() const { return colourOf(fill_, fillOpacity_); }
    std::string stroke() const { return colourOf(stroke_, strokeOpacity_); }

    std::string_view strokeWidth() const { return strokeWidth_; }
    bool isEvenOdd() const { return fillRule_ == "evenodd"; }
    bool hasCaps() const { return caps_ != "butt"; }
    bool isDashed() const { return dashes_ != "none" && dashes_ != "0"; }
    bool isVisible() const { return visibility_ != "hidden" && visibility_ != "collapse"; }

private:
    std::string colourOf(std::string_view paint, std::string_view opacity) const;

    // Within the document.
    std::string_view fill_ = "black";
    std::string_view fillOpacity_;
    std::string_view fillRule_;
    std::string_view stroke_ = "none";
    std::string_view strokeOpacity_;
    std::string_view strokeWidth_ = "1";
    std::string_view caps_ = "butt";
    std::string_view dashes_ = "none";
    std::string_view colour_ = "black";
    std::string_view visibility_;
};

/// What an element inherits from the elements that enclose it.
struct SvgContext {
    Affine transform;
    SvgPaint paint;
    Vec2 viewport; ///< What percentages are of.
    double tolerance = 0;

    /// Along `axis`; nothing if it is not set. Throws InputError if it is not a length.
    std::optional<double> length(const SvgElement& element, std::string_view name, int axis) const;
    Vec2 point(const SvgElement& element, std::string_view x, std::string_view y) const;
};

struct SvgShapes {
    std::vector<Shape> shapes;
    bool isFaulty = false; ///< Its list of points has a fault, and the rest is left out.
};

/// What the element's fill and stroke cover. Rectangles, circles and ellipses keep their kind where
/// they can, and strokes alone are lines. Throws InputError.
SvgShapes shapesOf(const SvgElement& element, const SvgContext& context, bool isFilled,
                   bool isStroked);

} // namespace volery
