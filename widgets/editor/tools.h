#pragma once

#include "widgets/editor/tool.h"

#include <functional>
#include <memory>

namespace volery {

// Tools that draw a shape hand it to `deliver`.
using Deliver = std::function<void(const Shape&)>;

std::unique_ptr<Tool> makeBoxTool(Workspace& work, AreaShape shape, Deliver deliver);
std::unique_ptr<Tool> makePathTool(Workspace& work, bool isPolygon, Deliver deliver);
std::unique_ptr<Tool> makeDoorwayTool(Workspace& work);
std::unique_ptr<Tool> makeStampTool(Workspace& work);
std::unique_ptr<Tool> makeMarkerTool(Workspace& work);
std::unique_ptr<Tool> makeFreehandTool(Workspace& work);
std::unique_ptr<Tool> makeEraserTool(Workspace& work);
std::unique_ptr<Tool> makeReleaseTool(Workspace& work);
std::unique_ptr<Tool> makeSelectTool(Workspace& work);

class PointerRole;
std::unique_ptr<Tool> makeInteractTool(Workspace& work, PointerRole& role);

} // namespace volery
