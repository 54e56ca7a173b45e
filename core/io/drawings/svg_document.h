#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace volery {

using SvgProperties = std::map<std::string, std::string, std::less<>>;

struct SvgElement {
    std::string tag;
    /// By local name, with what style sheets and the `style` attribute set in place of them.
    SvgProperties properties;
    std::vector<std::size_t> children;
    std::size_t parent = 0;
    std::int64_t line = 0;

    /// Empty if it is not set.
    std::string_view operator[](std::string_view name) const;

    /// As messages name it.
    std::string name() const;
};

/// The elements of an SVG file. Nothing that it refers to outside itself is read.
struct SvgDocument {
    static constexpr std::size_t mostElements = 1'000'000;
    static constexpr std::size_t deepest = 256;

    std::vector<SvgElement> elements; ///< The first is the root.
    std::map<std::string, std::size_t, std::less<>> ids;
    std::vector<std::string> unheededRules; ///< Selectors that are beyond `applyStyles`.
};

/// Throws InputError if the XML is faulty, or is not SVG.
SvgDocument parseSvgDocument(std::string_view bytes);

/// Applies `sheet` and then each element's own `style`. Selectors may have tags, classes, ids,
/// descendants and children.
void applyStyles(SvgDocument& document, std::string_view sheet);

} // namespace volery
