#pragma once

#include "volery/io/drawings/drawing.h"

#include <map>

namespace volery {

struct Picture;

// The readers behind `readDrawing`, one for each `DrawingFormat`. Each throws InputError with the
// cause, and leaves naming the file to its caller.
Drawing parseWkt(std::string_view text);
Drawing parseSvg(std::string_view bytes);
Drawing tracePicture(const Picture& picture, double threshold);

/// Throws InputError if `count` is above the limit for walls.
void checkVertexCount(std::size_t count);

/// Gathers the names of what a reader leaves out or changes, under each reason.
class Omissions {
public:
    void note(const std::string& reason, const std::string& name);

    /// "REASON: a, b and c."
    std::vector<std::string> sentences() const;

private:
    std::map<std::string, std::vector<std::string>> names_;
};

} // namespace volery
