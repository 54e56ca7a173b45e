#include "fuzzing.h"
#include "volery/io/drawings/arrangement.h"

void volery::tryInput(std::string_view bytes)
{
    const Drawing drawing = readDrawing(fileOf(bytes));
    const ImportOptions options{.isWalkable = bytes.size() % 4 == 0};
    requireRoundTrip(scenarioFor(arrange(drawing, partsCalled(drawing, {}), options), schemas()));
}
