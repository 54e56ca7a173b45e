#include "widgets/editor/pointer_commands.h"

#include "widgets/controls/command.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/document/markers.h"
#include "widgets/editor/agent_edits.h"
#include "widgets/editor/editor.h"
#include "widgets/editor/layout_edits.h"

#include <QLabel>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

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

void addRoles(Editor& editor, QMenu& menu, QToolBar& bar)
{
    PointerRole& role = editor.pointerRole();
    QAction* first = bar.actions().constFirst();
    QLabel* caption = plainLabel(QMenu::tr("Pointer"), "quiet");
    caption->setContentsMargins(4, 0, 4, 0);
    QList<QAction*> onBar{bar.insertWidget(first, caption)};
    const auto add = [&](Role wanted, const char* text, const char* help) {
        QAction* choice = addChoice(menu, {QMenu::tr(text), QMenu::tr(help)},
                                    [&role, wanted] { role.setRole(wanted); });
        choice->setChecked(role.role() == wanted);
        QObject::connect(&role, &PointerRole::roleChanged, choice,
                         [&role, choice, wanted] { choice->setChecked(role.role() == wanted); });
        auto* button = new QToolButton;
        button->setDefaultAction(choice);
        button->setFocusPolicy(Qt::NoFocus);
        onBar << bar.insertWidget(first, button);
    };
    add(Role::Nothing, "&Nothing", "Agents ignore the pointer. M goes to the next role");
    add(Role::Lure, "&Lure",
        "The pointer is the goal, or else an attractor. M goes to the next role");
    add(Role::Predator, "&Predator", "Agents flee from the pointer. M goes to the next role");
    menu.addSeparator();
    addCommand(menu,
               {QMenu::tr("Ne&xt Role"),
                QMenu::tr("Make the pointer a lure, a predator or nothing, in turn"), Qt::Key_M},
               [&role] { role.setRole(Role((int(role.role()) + 1) % 3)); });
    QObject::connect(&editor, &Editor::toolChanged, &bar, [&editor, onBar] {
        for (QAction* action : onBar)
            action->setVisible(editor.toolKind() == ToolKind::Interact);
    });
}

} // namespace

void addPointerCommands(Editor& editor, QMenu& menu, QToolBar& options)
{
    addRoles(editor, *menu.addMenu(QMenu::tr("P&ointer Is")), options);
    QMenu* here = menu.addMenu(QMenu::tr("At t&he Pointer"));
    addMarkers(editor, *here);
    here->addSeparator();
    addAgents(editor, *here);
}

} // namespace volery
