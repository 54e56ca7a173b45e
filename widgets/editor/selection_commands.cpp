#include "volery/geometry/shapes/transform.h"
#include "widgets/controls/command.h"
#include "widgets/document/document.h"
#include "widgets/editor/clipboard.h"
#include "widgets/editor/editor.h"
#include "widgets/editor/editor_commands.h"
#include "widgets/editor/layout_edits.h"
#include "widgets/editor/options_bar.h"

#include <QMenu>

namespace volery {

namespace {

QList<QAction*> addClipboard(Editor& editor, QMenu& menu)
{
    Workspace& work = editor.workspace();
    Document& document = work.document;
    QAction* cut = addCommand(
        menu,
        {QMenu::tr("Cu&t"), QMenu::tr("Move the selection to the clipboard"), QKeySequence::Cut},
        [&document] {
            Selection::Items items = document.selection().items();
            std::erase_if(items,
                          [](const ItemReference& item) { return item.kind == ItemKind::Group; });
            if (copySelection(document))
                removeItems(document, items);
        });
    QAction* copy = addCommand(menu,
                               {QMenu::tr("&Copy"),
                                QMenu::tr("Copy the selection, as the text of a scenario"),
                                QKeySequence::Copy},
                               [&document] { copySelection(document); });
    addCommand(menu,
               {QMenu::tr("&Paste"),
                QMenu::tr("Paste at the pointer, or in place if that is outside the picture"),
                QKeySequence::Paste},
               [&] {
                   editor.setTool(ToolKind::Select);
                   paste(document,
                         editor.pointer() ? std::optional(editor.pointer()->point) : std::nullopt,
                         work.step());
               });
    return {cut, copy};
}

QList<QAction*> addTurns(Document& document, QMenu& menu)
{
    QList<QAction*> actions;
    const auto add = [&](const char* text, const char* help, const char* icon, const char* verb,
                         const auto& change) {
        actions << addCommand(
            menu, {QMenu::tr(text), QMenu::tr(help), {}, icon},
            [&document, verb, change] { changeSelection(document, QMenu::tr(verb), change); });
    };
    const auto turn = [](double degrees) {
        return
            [=](const Shape& shape, const Vec2& middle) { return turned(shape, middle, degrees); };
    };
    const auto flip = [](const Vec2& factors) {
        return [=](const Shape& shape, const Vec2& middle) {
            return stretched(shape, middle, factors);
        };
    };
    add("Rotate &Left", "Rotate the selection a quarter turn anticlockwise", "rotate-left",
        "Rotate", turn(90));
    add("Rotate Ri&ght", "Rotate the selection a quarter turn clockwise", "rotate-right", "Rotate",
        turn(-90));
    add("Flip &Horizontally", "Mirror the selection from left to right", "flip-horizontally",
        "Flip", flip({{-1, 1}}));
    add("Flip &Vertically", "Mirror the selection from top to bottom", "flip-vertically", "Flip",
        flip({{1, -1}}));
    return actions;
}

// The editor takes the arrow keys itself, since a shortcut cannot tell when one is let go.
QAction* addNudges(Editor& editor, QMenu& menu)
{
    const auto add = [&](const char* text, const Vec2& steps) {
        addCommand(menu,
                   {QMenu::tr(text),
                    QMenu::tr("Move the selection by a small step, or with Shift by ten")},
                   [&editor, steps] { editor.nudge(steps); });
    };
    add("&Left\tLeft", {{-1, 0}});
    add("&Right\tRight", {{1, 0}});
    add("&Up\tUp", {{0, 1}});
    add("&Down\tDown", {{0, -1}});
    return menu.menuAction();
}

} // namespace

void addSelectionCommands(Editor& editor, QMenu& menu, OptionsBar& options)
{
    Workspace& work = editor.workspace();
    Document& document = work.document;
    QList<QAction*> needSelection = addClipboard(editor, menu);
    QAction* duplicate = addCommand(
        menu,
        {QMenu::tr("Dupl&icate"), QMenu::tr("Add a copy of the selection beside it"),
         QMenu::tr("Ctrl+D"), "duplicate"},
        [&] {
            constexpr double aside = 16; // pixels
            duplicateSelection(
                document,
                Vec2{1, -1} * std::max(roundedTo(aside * work.pixel(), work.step()), work.step()));
        });
    QAction* erase
        = addCommand(menu,
                     {QMenu::tr("&Delete"),
                      QMenu::tr("Delete the selection, or the corner that was clicked on")},
                     [&editor] { editor.erase(); });
    erase->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    addCommand(menu,
               {QMenu::tr("Select &All"), QMenu::tr("Select all walls, markers and zones"),
                QKeySequence::SelectAll},
               [&] {
                   editor.setTool(ToolKind::Select);
                   document.selection().set(layoutOf(document.inForce()));
               });
    menu.addSeparator();
    const QList<QAction*> booleans{
        addCommand(menu,
                   {QMenu::tr("U&nite"), QMenu::tr("Unite the selected walls into one polygon"),
                    QMenu::tr("Ctrl+U"), "unite"},
                   [&document] { uniteSelection(document); }),
        addCommand(menu,
                   {QMenu::tr("&Subtract"),
                    QMenu::tr("Cut the newest of the selected walls out of the others"),
                    QMenu::tr("Ctrl+Shift+U"), "subtract"},
                   [&document] { subtractSelection(document); })};
    menu.addSeparator();
    const QList<QAction*> onBar = QList<QAction*>{duplicate} + addTurns(document, menu) + booleans;
    needSelection << onBar << addNudges(editor, *menu.addMenu(QMenu::tr("Nudg&e")));
    options.addButtons(ToolKind::Select, onBar);

    nowAndOn(document.selection(), &Selection::changed, &menu, [&document, needSelection] {
        for (QAction* action : needSelection)
            action->setEnabled(!document.selection().items().empty());
    });
}

} // namespace volery
