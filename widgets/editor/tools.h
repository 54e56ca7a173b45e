#pragma once

#include "widgets/editor/tool.h"

#include <functional>
#include <memory>

namespace volery {

// To add a tool, derive it from `Tool` and give it a `ToolKind`, a row in `toolTable` and an icon
// in resources/icons. Any options of its own go into `ToolOptions` and the `OptionsBar`.

enum class ToolKind {
    Interact,
    Select,
    Rectangle,
    Ellipse,
    Polygon,
    Line,
    Doorway,
    Freehand,
    Stamp,
    Eraser,
    Marker,
    Zone,
    Release
};

struct ToolEntry {
    ToolKind kind;
    const char* text;
    const char* help;
    Qt::Key key;
    const char* icon;
    std::function<std::unique_ptr<Tool>(Workspace&)> make;
    bool followsSeparator = false;
};

/// Every tool, in the order of the Tools menu and the toolbar.
const std::vector<ToolEntry>& toolTable();

std::unique_ptr<Tool> makeTool(ToolKind kind, Workspace& work);

/// Tools that draw a shape for a wall or a zone alike hand it to this.
using Deliver = std::function<void(const Shape&)>;

std::unique_ptr<Tool> makeInteractTool(Workspace& work);
std::unique_ptr<Tool> makeSelectTool(Workspace& work);
std::unique_ptr<Tool> makePathTool(Workspace& work, bool isPolygon, Deliver deliver);

// In span_tools.cpp, for one drag from a point to another.
std::unique_ptr<Tool> makeBoxTool(Workspace& work, AreaShape shape, Deliver deliver);
std::unique_ptr<Tool> makeDoorwayTool(Workspace& work);
std::unique_ptr<Tool> makeStampTool(Workspace& work);
std::unique_ptr<Tool> makeMarkerTool(Workspace& work);

// In brush_tools.cpp, for following the pointer wherever it goes.
std::unique_ptr<Tool> makeFreehandTool(Workspace& work);
std::unique_ptr<Tool> makeEraserTool(Workspace& work);
std::unique_ptr<Tool> makeReleaseTool(Workspace& work);

} // namespace volery
