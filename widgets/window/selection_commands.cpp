#include "widgets/window/selection_commands.h"

#include "volery/geometry/transform.h"
#include "widgets/document/document.h"
#include "widgets/editor/clipboard.h"
#include "widgets/editor/editor.h"
#include "widgets/editor/layout_edits.h"
#include "widgets/panels/command.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace volery {

namespace {

QString tr(const char* text)
{
    return QMenu::tr(text);
}

QList<QAction*> addClipboard(Editor& editor, QMenu& menu)
{
    Workspace& work = editor.workspace();
    Document& document = work.document;
    QAction* cut = addCommand(
        menu, {tr("Cu&t"), tr("Move the selection to the clipboard"), QKeySequence::Cut},
        [&document] {
            Selection::Items items = document.selection().items();
            std::erase_if(items,
                          [](const ItemReference& item) { return item.kind == ItemKind::Group; });
            if (copySelection(document))
                removeItems(document, items);
        });
    QAction* copy = addCommand(
        menu,
        {tr("&Copy"), tr("Copy the selection, as the text of a scenario"), QKeySequence::Copy},
        [&document] { copySelection(document); });
    addCommand(menu,
               {tr("&Paste"),
                tr("Paste at the pointer, or in place if that is outside the picture"),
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
    const auto turn = [&document](double degrees) {
        return [&document, degrees] {
            changeSelection(document, tr("Rotate"), [=](const Shape& shape, const Vec2& middle) {
                return turned(shape, middle, degrees);
            });
        };
    };
    const auto flip = [&document](const Vec2& factors) {
        return [&document, factors] {
            changeSelection(document, tr("Flip"), [=](const Shape& shape, const Vec2& middle) {
                return stretched(shape, middle, factors);
            });
        };
    };
    return {addCommand(menu,
                       {tr("Rotate &Left"),
                        tr("Rotate the selection a quarter turn anticlockwise"),
                        {},
                        "rotate-left"},
                       turn(90)),
            addCommand(menu,
                       {tr("Rotate Ri&ght"),
                        tr("Rotate the selection a quarter turn clockwise"),
                        {},
                        "rotate-right"},
                       turn(-90)),
            addCommand(menu,
                       {tr("Flip &Horizontally"),
                        tr("Mirror the selection from left to right"),
                        {},
                        "flip-horizontally"},
                       flip({{-1, 1}})),
            addCommand(menu,
                       {tr("Flip &Vertically"),
                        tr("Mirror the selection from top to bottom"),
                        {},
                        "flip-vertically"},
                       flip({{1, -1}}))};
}

// The editor takes the arrow keys itself, since a shortcut cannot tell when one is let go.
QAction* addNudges(Editor& editor, QMenu& menu)
{
    const auto add = [&](const char* text, const Vec2& steps) {
        addCommand(menu, {tr(text), tr("Move the selection by a small step, or with Shift by ten")},
                   [&editor, steps] { editor.nudge(steps); });
    };
    add("&Left\tLeft", {{-1, 0}});
    add("&Right\tRight", {{1, 0}});
    add("&Up\tUp", {{0, 1}});
    add("&Down\tDown", {{0, -1}});
    return menu.menuAction();
}

void showWithSelectTool(Editor& editor, const QList<QAction*>& actions, QToolBar& bar)
{
    QAction* first = bar.actions().constFirst();
    for (QAction* action : actions) {
        // A button of its own, since hiding the action would switch off its key.
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setIconSize(bar.iconSize());
        button->setFocusPolicy(Qt::NoFocus);
        QAction* place = bar.insertWidget(first, button);
        place->setVisible(false);
        QObject::connect(&editor, &Editor::toolChanged, place, [&editor, place] {
            place->setVisible(editor.toolKind() == ToolKind::Select);
        });
    }
}

} // namespace

void addSelectionCommands(Editor& editor, QMenu& menu, QToolBar& options)
{
    Workspace& work = editor.workspace();
    Document& document = work.document;
    QList<QAction*> needSelection = addClipboard(editor, menu);
    QAction* duplicate = addCommand(
        menu,
        {tr("Dupl&icate"), tr("Add a copy of the selection beside it"), tr("Ctrl+D"), "duplicate"},
        [&] {
            constexpr double aside = 16; // pixels
            duplicateSelection(
                document,
                Vec2{1, -1} * std::max(roundedTo(aside * work.pixel(), work.step()), work.step()));
        });
    QAction* erase = addCommand(
        menu, {tr("&Delete"), tr("Delete the selection, or the corner that was clicked on")},
        [&editor] { editor.erase(); });
    erase->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    addCommand(
        menu,
        {tr("Select &All"), tr("Select all walls, markers and zones"), QKeySequence::SelectAll},
        [&] {
            editor.setTool(ToolKind::Select);
            document.selection().set(layoutOf(document.inForce()));
        });
    menu.addSeparator();
    const QList<QAction*> booleans{
        addCommand(
            menu,
            {tr("U&nite"), tr("Unite the selected walls into one polygon"), tr("Ctrl+U"), "unite"},
            [&document] { uniteSelection(document); }),
        addCommand(menu,
                   {tr("&Subtract"), tr("Cut the newest of the selected walls out of the others"),
                    tr("Ctrl+Shift+U"), "subtract"},
                   [&document] { subtractSelection(document); })};
    menu.addSeparator();
    const QList<QAction*> onBar = QList<QAction*>{duplicate} + addTurns(document, menu) + booleans;
    needSelection << onBar << addNudges(editor, *menu.addMenu(tr("Nudg&e")));
    showWithSelectTool(editor, onBar, options);

    const auto enable = [&document, needSelection] {
        for (QAction* action : needSelection)
            action->setEnabled(!document.selection().items().empty());
    };
    QObject::connect(&document.selection(), &Selection::changed, &menu, enable);
    enable();
}

} // namespace volery
