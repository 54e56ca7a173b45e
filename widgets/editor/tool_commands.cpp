#include "widgets/editor/tool_commands.h"

#include "widgets/controls/command.h"
#include "widgets/editor/editor.h"

#include <QMenu>
#include <QSettings>
#include <QToolBar>

namespace volery {

namespace {

void addTools(Editor& editor, QMenu& menu, QToolBar& bar)
{
    const auto add
        = [&](ToolKind kind, const char* text, const char* help, Qt::Key key, const char* icon) {
              QAction* choice = addChoice(menu, {QMenu::tr(text), QMenu::tr(help), key, icon},
                                          [&editor, kind] { editor.setTool(kind); });
              choice->setChecked(editor.toolKind() == kind);
              QObject::connect(&editor, &Editor::toolChanged, choice, [&editor, choice, kind] {
                  choice->setChecked(editor.toolKind() == kind);
              });
              bar.addAction(choice);
          };
    const auto separate = [&] { bar.addAction(menu.addSeparator()); };
    using enum ToolKind;
    add(Interact, "&Interact", "Interact: inspect agents, move the goal and the camera", Qt::Key_I,
        "tool-interact");
    add(Select, "&Select", "Select: move, resize and reshape walls, markers and zones", Qt::Key_S,
        "tool-select");
    separate();
    add(Line, "&Line", "Line: draw a straight wall, or a chain of them", Qt::Key_L, "tool-line");
    add(Doorway, "Doorwa&y", "Doorway: draw a wall with an opening", Qt::Key_Y, "tool-doorway");
    add(Rectangle, "&Rectangle", "Rectangle: draw a solid block", Qt::Key_R, "tool-rectangle");
    add(Ellipse, "&Ellipse", "Ellipse: draw a solid ellipse or circle", Qt::Key_E, "tool-ellipse");
    add(Polygon, "&Polygon", "Polygon: draw a solid shape, corner by corner", Qt::Key_P,
        "tool-polygon");
    add(Freehand, "&Freehand", "Freehand: draw a wall of any shape", Qt::Key_B, "tool-freehand");
    add(Stamp, "S&tamp", "Stamp: place a border, funnel, maze or other set of walls", Qt::Key_K,
        "tool-stamp");
    add(Eraser, "Er&aser", "Eraser: delete things, or rub gaps in walls", Qt::Key_X, "tool-eraser");
    separate();
    add(Marker, "&Marker", "Marker: place a goal, attractor, obstacle, predator or food", Qt::Key_N,
        "tool-marker");
    add(Zone, "&Zone", "Zone: draw an exit, source, counter or start region", Qt::Key_U,
        "tool-zone");
    add(Release, "Release A&gents", "Release: click or paint to add agents", Qt::Key_Q,
        "tool-release");
}

void addSnaps(Editor& editor, QMenu& menu, QToolBar& bar)
{
    const auto add = [&](bool Snaps::*snap, const Command& command) {
        bool& isOn = editor.workspace().snaps.*snap;
        const QString key = "editor/" + command.icon;
        isOn = QSettings().value(key, isOn).toBool();
        QAction* toggle = addToggle(menu, command, [&editor, &isOn, key](bool on) {
            isOn = on;
            QSettings().setValue(key, on);
            editor.takeOptions();
        });
        toggle->setChecked(isOn);
        bar.addAction(toggle);
    };
    add(&Snaps::toGrid,
        {QMenu::tr("Snap to Gri&d"), QMenu::tr("Snap to a grid"), QMenu::tr("#"), "snap-grid"});
    add(&Snaps::toVertices,
        {QMenu::tr("Snap to &Vertices"),
         QMenu::tr("Snap to corners and sides, and keep lines level or upright"),
         {},
         "snap-vertices"});
    add(&Snaps::toAngles,
        {QMenu::tr("Snap to &15°"),
         QMenu::tr("Draw, move and rotate in steps of 15 degrees. Shift does so for a moment"),
         {},
         "snap-angles"});
}

} // namespace

void addToolCommands(Editor& editor, QMenu& menu, QToolBar& tools, QToolBar& options)
{
    addTools(editor, menu, tools);
    menu.addSeparator();
    addSnaps(editor, menu, options);
}

} // namespace volery
