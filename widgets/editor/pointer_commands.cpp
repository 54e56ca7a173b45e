#include "widgets/controls/command.h"
#include "widgets/document/document.h"
#include "widgets/document/markers.h"
#include "widgets/editor/agent_edits.h"
#include "widgets/editor/editor.h"
#include "widgets/editor/editor_commands.h"
#include "widgets/editor/layout_edits.h"
#include "widgets/editor/options_bar.h"

#include <QMenu>

namespace volery {

namespace {

using Role = PointerRole::Role;

/// The middle of the picture stands in for a pointer that is outside it.
Vec2 pixelOf(Editor& editor)
{
    return editor.pointer() ? editor.pointer()->pixel : editor.workspace().camera().size / 2.0;
}

void addMarkers(Editor& editor, QMenu& menu)
{
    const auto add = [&](MarkerKind kind, const char* text, const char* help,
                         const QKeySequence& key) {
        addCommand(menu, {QMenu::tr(text), QMenu::tr(help), key}, [&editor, kind] {
            Workspace& work = editor.workspace();
            addMarker(work.document, markerFor(work.document, kind, work.placeAt(pixelOf(editor))));
            if (editor.toolKind() == ToolKind::Interact)
                work.document.selection().set({});
        })->setAutoRepeat(false);
    };
    add(MarkerKind::Attractor, "&Attractor", "Put an attractor at the pointer", Qt::Key_A);
    add(MarkerKind::Obstacle, "&Obstacle", "Put an obstacle at the pointer", Qt::Key_O);
    add(MarkerKind::Goal, "&Goal", "Put a goal at the pointer", Qt::Key_G);
    add(MarkerKind::Food, "&Food", "Put food at the pointer", Qt::Key_F);
}

void addAgents(Editor& editor, QMenu& menu)
{
    Workspace& work = editor.workspace();
    QAction* add = addCommand(
        menu, {QMenu::tr("A&dd Agent"), QMenu::tr("Add an agent at the pointer"), Qt::Key_Plus},
        [&] { releaseAgents(work, work.placeAt(pixelOf(editor)), 0, 1); });
    add->setShortcuts({add->shortcut(), Qt::Key_Equal}); // On many keyboards the plus needs Shift.
    addCommand(menu,
               {QMenu::tr("Re&move Agent"),
                QMenu::tr("Remove the agent that is nearest to the pointer"), Qt::Key_Minus},
               [&] { removeAgent(work, pixelOf(editor)); });
    addCommand(menu,
               {QMenu::tr("&Restart Flock Here"),
                QMenu::tr("Start all agents afresh from one point. Shift-click does so too")},
               [&] { restartAt(work, work.placeAt(pixelOf(editor))); });
}

void addRoles(Editor& editor, QMenu& menu, OptionsBar& bar)
{
    PointerRole& role = editor.workspace().pointerRole;
    const auto add = [&](Role wanted, const char* text, const char* help) {
        QAction* choice = addChoice(menu, {QMenu::tr(text), QMenu::tr(help)},
                                    [&role, wanted] { role.setRole(wanted); });
        nowAndOn(role, &PointerRole::roleChanged, choice,
                 [&role, choice, wanted] { choice->setChecked(role.role() == wanted); });
    };
    add(Role::Nothing, "&Nothing", "Agents ignore the pointer. M goes to the next role");
    add(Role::Lure, "&Lure",
        "The pointer is the goal, or else an attractor. M goes to the next role");
    add(Role::Predator, "&Predator", "Agents flee from the pointer. M goes to the next role");
    bar.addButtons(ToolKind::Interact, menu.actions(), QMenu::tr("Pointer"));
    menu.addSeparator();
    addCommand(menu,
               {QMenu::tr("Ne&xt Role"),
                QMenu::tr("Make the pointer a lure, a predator or nothing, in turn"), Qt::Key_M},
               [&role] { role.setRole(Role((int(role.role()) + 1) % 3)); });
}

} // namespace

void addPointerCommands(Editor& editor, QMenu& menu, OptionsBar& options)
{
    addRoles(editor, *menu.addMenu(QMenu::tr("P&ointer Is")), options);
    QMenu* here = menu.addMenu(QMenu::tr("At t&he Pointer"));
    addMarkers(editor, *here);
    here->addSeparator();
    addAgents(editor, *here);
}

} // namespace volery
