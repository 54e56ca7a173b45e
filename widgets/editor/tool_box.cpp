#include "widgets/editor/tool_box.h"

#include "widgets/document/document.h"
#include "widgets/editor/layout_edits.h"
#include "widgets/editor/tools.h"

namespace volery {

namespace {

Deliver asWall(Workspace& work, const QString& text)
{
    return [&work, text](const Shape& shape) { addWalls(work.document, {shape}, text); };
}

void addArea(Workspace& work, const Shape& shape)
{
    const AreaUse use = work.options.areaUse;
    const ItemId group = work.group().id;
    if (use == AreaUse::StartRegion) {
        if (reshape(work.document, {{{ItemKind::Group, group}, shape}},
                    QObject::tr("Draw Start Region"))) {
            work.document.selection().set({{ItemKind::Group, group}});
            emit work.document.remarked(
                QObject::tr("The group will start there when you reset the run (Ctrl+R)."));
        }
        return;
    }
    Zone zone{
        .name = use == AreaUse::Exit ? "exit" : "zone", .kind = ZoneKind(use), .shape = shape};
    if (use == AreaUse::Source) {
        constexpr double agentsPerStep = 0.5;
        zone = {.name = "source",
                .kind = ZoneKind::Source,
                .shape = shape,
                .group = group,
                .rate = agentsPerStep / work.document.inForce().dt};
    }
    addItems(work.document, {zone}, QObject::tr("Draw Zone"));
}

std::unique_ptr<Tool> makeZoneTool(Workspace& work)
{
    const Deliver deliver = [&work](const Shape& shape) { addArea(work, shape); };
    const AreaShape shape = work.options.areaShape;
    return shape == AreaShape::Polygon ? makePathTool(work, true, deliver)
                                       : makeBoxTool(work, shape, deliver);
}

} // namespace

std::unique_ptr<Tool> makeTool(ToolKind kind, Workspace& work, PointerRole& role)
{
    switch (kind) {
    case ToolKind::Interact:
        return makeInteractTool(work, role);
    case ToolKind::Select:
        return makeSelectTool(work);
    case ToolKind::Rectangle:
        return makeBoxTool(work, AreaShape::Rectangle, asWall(work, QObject::tr("Draw Rectangle")));
    case ToolKind::Ellipse:
        return makeBoxTool(work, AreaShape::Ellipse, asWall(work, QObject::tr("Draw Ellipse")));
    case ToolKind::Polygon:
        return makePathTool(work, true, asWall(work, QObject::tr("Draw Polygon")));
    case ToolKind::Line:
        return makePathTool(work, false, asWall(work, QObject::tr("Draw Line")));
    case ToolKind::Doorway:
        return makeDoorwayTool(work);
    case ToolKind::Freehand:
        return makeFreehandTool(work);
    case ToolKind::Stamp:
        return makeStampTool(work);
    case ToolKind::Eraser:
        return makeEraserTool(work);
    case ToolKind::Marker:
        return makeMarkerTool(work);
    case ToolKind::Zone:
        return makeZoneTool(work);
    case ToolKind::Release:
        break;
    }
    return makeReleaseTool(work);
}

} // namespace volery
