#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/geometry/shapes/outline.h"
#include "volery/io/drawings/readers.h"
#include "volery/io/drawings/svg_shapes.h"

#include <fmt/core.h>

// QSvgRenderer is no help here: it cannot tell which element it is painting, skips nested `svg`
// and `symbol`, opens the files that a drawing names, and needs Qt Gui, which a cluster lacks.

namespace volery {
namespace {

bool isAmong(std::string_view tag, std::initializer_list<std::string_view> tags)
{
    return std::ranges::find(tags, tag) != tags.end();
}

class SvgReader {
public:
    SvgReader(const SvgDocument& document, bool whiteIsPaper)
        : document_(document)
        , whiteIsPaper_(whiteIsPaper)
    {
    }

    Drawing read()
    {
        const SvgElement& root = document_.elements.front();
        const Vec2 size{parseSvgLength(root["width"], 0).value_or(0),
                        parseSvgLength(root["height"], 0).value_or(0)};
        const Box page = parseViewBox(root["viewBox"]).value_or(Box{{}, size});
        if (page.size().x() > 0 && page.size().y() > 0)
            drawing_.page = Box{{}, page.size()};
        drawing_.pageIsWorld = drawing_.page && root["data-volery"] == "world";

        const SvgContext context{.transform = {{1, 0}, {0, -1}, {-page.low.x(), page.high.y()}},
                                 .viewport = page.size(),
                                 .tolerance = magnitude(page.size()) / 10'000};
        visit(root, context, {}, nullptr);
        for (const std::string& selector : document_.unheededRules)
            omissions_.note("Ignored the style rules for", selector);
        drawing_.skipped = omissions_.sentences();
        return std::move(drawing_);
    }

private:
    using Parent = std::optional<std::size_t>;

    /// `user` is the `use` element that refers to this one, if any does.
    void visit(const SvgElement& element, SvgContext context, Parent parent, const SvgElement* user)
    {
        const std::string& tag = element.tag;
        if (isAmong(tag, {"text", "flowRoot"}))
            return omissions_.note("Skipped text", element.name());
        if (isAmong(tag, {"image", "foreignObject"}))
            return omissions_.note("Skipped pictures and embedded pages", element.name());
        const bool isGroup = isAmong(tag, {"g", "svg", "a", "switch", "use"})
                          || (tag == "symbol" && user != nullptr);
        if (!isGroup
            && !isAmong(tag, {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}))
            return;
        context.paint = context.paint.within(element);
        if (element["display"] == "none" || parseSvgLength(element["opacity"], 1) == 0
            || (!isGroup && !context.paint.isVisible()))
            return omissions_.note("Skipped what is hidden", element.name());
        if (++visits_ > 2 * SvgDocument::mostElements || open_.size() >= SvgDocument::deepest)
            throw InputError(fmt::format("with its copies, it is beyond the limit of {} elements, "
                                         "nested {} deep.",
                                         2 * SvgDocument::mostElements, SvgDocument::deepest));

        // Copies are visited too, so the count may pass that of the elements.
        reportProgress("Drawing the shapes", visits_, std::max(visits_, document_.elements.size()));

        const std::optional<Affine> transform = parseSvgTransform(element["transform"]);
        if (!transform)
            throw InputError(
                fmt::format("the transform of the {} on line {} cannot be read: \"{}\".", tag,
                            element.line, element["transform"].substr(0, 60)));
        context.transform = context.transform * *transform;
        for (const char* property : {"clip-path", "mask", "marker", "marker-start", "marker-mid",
                                     "marker-end", "transform-origin"}) {
            if (!element[property].empty() && element[property] != "none")
                omissions_.note(fmt::format("Ignored the {} of", property), element.name());
        }
        if (isGroup)
            addGroup(element, context, parent, user);
        else
            addShapes(element, context, parent);
    }

    static Drawing::Part partFor(const SvgElement& element, Parent parent)
    {
        return {.id = std::string(element["id"]),
                .label = std::string(element[element["label"].empty() ? "data-name" : "label"]),
                .kind = element.tag,
                .parent = parent};
    }

    static void enterViewport(const SvgElement& element, const SvgElement* user,
                              SvgContext& context)
    {
        const Vec2 size = Vec2::of([&](int axis) {
            const std::string_view name = axis == 0 ? "width" : "height";
            const SvgElement& sizer = user != nullptr && !(*user)[name].empty() ? *user : element;
            return context.length(sizer, name, axis).value_or(context.viewport[axis]);
        });
        const Vec2 corner = context.point(element, "x", "y");
        const std::optional<Box> viewBox = parseViewBox(element["viewBox"]);
        context.transform = context.transform
                          * (viewBox ? viewTransform(*viewBox, {corner, corner + size},
                                                     element["preserveAspectRatio"])
                                     : Affine{.origin = corner});
        context.viewport = viewBox ? viewBox->size() : size;
    }

    /// The root and groups without a name are not parts, since nobody could choose them.
    void addGroup(const SvgElement& element, SvgContext context, Parent parent,
                  const SvgElement* user)
    {
        const bool isRoot = open_.empty();
        if (!isRoot && isAmong(element.tag, {"svg", "symbol"}))
            enterViewport(element, user, context);
        Drawing::Part part = partFor(element, parent);
        if (part.id.empty() && part.label.empty())
            part.label = element["class"];
        const bool isPart = !isRoot && !(part.id.empty() && part.label.empty());
        if (isPart) {
            parent = drawing_.parts.size();
            drawing_.parts.push_back(std::move(part));
        }
        open_.push_back(&element);
        if (element.tag == "use")
            addCopy(element, context, parent);
        const std::size_t before = drawing_.parts.size();
        for (const std::size_t child : element.children) {
            if (element.tag != "switch" || drawing_.parts.size() == before)
                visit(document_.elements[child], context, parent, nullptr);
        }
        open_.pop_back();
        if (isPart && drawing_.parts.size() == *parent + 1)
            drawing_.parts.pop_back();
    }

    void addCopy(const SvgElement& use, SvgContext context, Parent parent)
    {
        const std::string_view reference = use["href"];
        if (!reference.starts_with('#'))
            return omissions_.note("Skipped links to other files", use.name());
        const auto found = document_.ids.find(reference.substr(1));
        const SvgElement* original
            = found == document_.ids.end() ? nullptr : &document_.elements[found->second];
        if (original == nullptr || std::ranges::count(open_, original) > 0)
            return omissions_.note("Skipped copies of nothing, or of themselves", use.name());
        context.transform = context.transform * Affine{.origin = context.point(use, "x", "y")};
        visit(*original, context, parent, &use);
    }

    void addShapes(const SvgElement& element, const SvgContext& context, Parent parent)
    {
        std::string fill = element.tag == "line" ? "" : context.paint.fill();
        std::string stroke = context.paint.stroke();
        const bool isPaper = whiteIsPaper_ && fill == "#ffffff";
        if (isPaper) {
            omissions_.note("Took white for empty floor in", element.name());
            fill.clear();
            if (stroke == "#ffffff")
                stroke.clear();
        }
        auto [shapes, isFaulty] = shapesOf(element, context, !fill.empty(), !stroke.empty());
        if (isFaulty)
            omissions_.note("Skipped the points after a fault in", element.name());
        if (shapes.empty()) {
            if (!isPaper && !isFaulty)
                omissions_.note("Skipped what is empty or unpainted", element.name());
            return;
        }
        if (!stroke.empty() && context.paint.isDashed())
            omissions_.note("Closed the gaps between the dashes of", element.name());
        for (const Shape& shape : shapes) {
            const auto* line = std::get_if<Line>(&shape);
            vertices_ += line != nullptr ? line->points.size() : 0;
            for (const Ring& ring : rings(shape, Box::endless))
                vertices_ += ring.size();
            checkVertexCount(vertices_);
        }

        Drawing::Part part = partFor(element, parent);
        const bool isLine = fill.empty() || std::holds_alternative<Line>(shapes.front());
        part.style = isLine ? "stroke:" + stroke : "fill:" + fill;
        part.shapes = std::move(shapes);
        drawing_.parts.push_back(std::move(part));
    }

    const SvgDocument& document_;
    bool whiteIsPaper_;
    Drawing drawing_;
    Omissions omissions_;
    std::vector<const SvgElement*> open_;
    std::size_t visits_ = 0;
    std::size_t vertices_ = 0;
};

} // namespace

Drawing parseSvg(std::string_view bytes)
{
    const SvgDocument document = parseSvgDocument(bytes);
    Drawing drawing = SvgReader(document, true).read();
    return drawing.parts.empty() ? SvgReader(document, false).read() : std::move(drawing);
}

} // namespace volery
