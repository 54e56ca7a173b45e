#include "widgets/editor/tools.h"

#include "widgets/document/document.h"
#include "widgets/editor/layout_edits.h"

namespace volery {

namespace {

Deliver asWall(Workspace& work, const char* undoText)
{
    return [&work, undoText](const Shape& shape) {
        addWalls(work.document, {shape}, QObject::tr(undoText));
    };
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

std::unique_ptr<Tool> makeAreaTool(Workspace& work, AreaShape shape, Deliver deliver)
{
    return shape == AreaShape::Polygon ? makePathTool(work, true, std::move(deliver))
                                       : makeBoxTool(work, shape, std::move(deliver));
}

/// For the shape that the options name now.
std::unique_ptr<Tool> makeZoneTool(Workspace& work)
{
    return makeAreaTool(work, work.options.areaShape,
                        [&work](const Shape& shape) { addArea(work, shape); });
}

std::unique_ptr<Tool> makeLineTool(Workspace& work)
{
    return makePathTool(work, false, asWall(work, "Draw Line"));
}

auto solidWallMaker(AreaShape shape, const char* undoText)
{
    return [=](Workspace& work) { return makeAreaTool(work, shape, asWall(work, undoText)); };
}

} // namespace

const std::vector<ToolEntry>& toolTable()
{
    static const std::vector<ToolEntry> table{
        {ToolKind::Interact, "&Interact", "Interact: inspect agents, move the goal and the camera",
         Qt::Key_I, "tool-interact", makeInteractTool},
        {ToolKind::Select, "&Select", "Select: move, resize and reshape walls, markers and zones",
         Qt::Key_S, "tool-select", makeSelectTool},
        {ToolKind::Line, "&Line", "Line: draw a straight wall, or a chain of them", Qt::Key_L,
         "tool-line", makeLineTool, true},
        {ToolKind::Doorway, "Doorwa&y", "Doorway: draw a wall with an opening", Qt::Key_Y,
         "tool-doorway", makeDoorwayTool},
        {ToolKind::Rectangle, "&Rectangle", "Rectangle: draw a solid block", Qt::Key_R,
         "tool-rectangle", solidWallMaker(AreaShape::Rectangle, "Draw Rectangle")},
        {ToolKind::Ellipse, "&Ellipse", "Ellipse: draw a solid ellipse or circle", Qt::Key_E,
         "tool-ellipse", solidWallMaker(AreaShape::Ellipse, "Draw Ellipse")},
        {ToolKind::Polygon, "&Polygon", "Polygon: draw a solid shape, corner by corner", Qt::Key_P,
         "tool-polygon", solidWallMaker(AreaShape::Polygon, "Draw Polygon")},
        {ToolKind::Freehand, "&Freehand", "Freehand: draw a wall of any shape", Qt::Key_B,
         "tool-freehand", makeFreehandTool},
        {ToolKind::Stamp, "S&tamp", "Stamp: place a border, funnel, maze or other set of walls",
         Qt::Key_K, "tool-stamp", makeStampTool},
        {ToolKind::Eraser, "Er&aser", "Eraser: delete things, or rub gaps in walls", Qt::Key_X,
         "tool-eraser", makeEraserTool},
        {ToolKind::Marker, "&Marker", "Marker: place a goal, attractor, obstacle, predator or food",
         Qt::Key_N, "tool-marker", makeMarkerTool, true},
        {ToolKind::Zone, "&Zone", "Zone: draw an exit, source, counter or start region", Qt::Key_U,
         "tool-zone", makeZoneTool},
        {ToolKind::Release, "Release A&gents", "Release: click or paint to add agents", Qt::Key_Q,
         "tool-release", makeReleaseTool}};
    return table;
}

std::unique_ptr<Tool> makeTool(ToolKind kind, Workspace& work)
{
    return std::ranges::find(toolTable(), kind, &ToolEntry::kind)->make(work);
}

} // namespace volery
