#include "widgets/controls/command.h"
#include "widgets/editor/editor.h"
#include "widgets/editor/editor_commands.h"

#include <QMenu>
#include <QSettings>
#include <QToolBar>

namespace volery {

namespace {

void addTools(Editor& editor, QMenu& menu, QToolBar& bar)
{
    for (const ToolEntry& tool : toolTable()) {
        if (tool.followsSeparator)
            bar.addAction(menu.addSeparator());
        QAction* choice
            = addChoice(menu, {QMenu::tr(tool.text), QMenu::tr(tool.help), tool.key, tool.icon},
                        [&editor, &tool] { editor.setTool(tool.kind); });
        nowAndOn(editor, &Editor::toolChanged, choice,
                 [&editor, &tool, choice] { choice->setChecked(editor.toolKind() == tool.kind); });
        bar.addAction(choice);
    }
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
