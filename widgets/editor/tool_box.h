#pragma once

#include "widgets/editor/tool.h"

#include <memory>

namespace volery {

class PointerRole;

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

/// The zone tool is made for the shape that the options name.
std::unique_ptr<Tool> makeTool(ToolKind kind, Workspace& work, PointerRole& role);

} // namespace volery
