#pragma once

#include "volery/geometry/box.h"
#include "volery/geometry/shapes/shape.h"

#include <filesystem>
#include <string>

namespace volery {

/// What a file of walls holds, in its own units, with y up.
struct Drawing {
    /// A layer or group, which has no shapes of its own, or one thing that is drawn.
    struct Part {
        std::string id;
        std::string label;
        std::string kind;  ///< "rect", "g", "polygon".
        std::string style; ///< What parts that look alike share: "fill:#000000", "lines".
        std::optional<std::size_t> parent; ///< An earlier part.
        std::vector<Shape> shapes;

        /// Its label, or else its id, or else its kind.
        const std::string& title() const
        {
            return !label.empty() ? label : !id.empty() ? id : kind;
        }
    };

    std::vector<Part> parts;  ///< Each group is followed by all that is in it.
    std::optional<Box> page;  ///< From the origin.
    bool pageIsWorld = false; ///< For pictures and Volery's own exports, whose margins matter.
    std::vector<std::string> skipped; ///< Sentences that name what was left out or changed.
};

enum class DrawingFormat { Wkt, Svg, Picture };

/// By the file's contents. Throws InputError if it cannot be read, or is none of these.
DrawingFormat formatOfDrawing(const std::filesystem::path& file);

/// In a picture, what is darker than `threshold` (from 0 to 1) is wall. Throws InputError, naming
/// the file and the cause, unless there is at least one shape.
Drawing readDrawing(const std::filesystem::path& file, double threshold = 0.5);

/// For each part, whether it is to be imported.
using PartChoice = std::vector<bool>;

/// The parts that have one of `names` as their label, id or style, and all within them; without
/// names, everything. Throws InputError for a name that none has.
PartChoice partsCalled(const Drawing& drawing, const std::vector<std::string>& names);

/// For each part, the number of shapes in it or within it.
std::vector<std::size_t> shapeCounts(const Drawing& drawing);

Box boundsOf(const Drawing& drawing, const PartChoice& chosen);

} // namespace volery
