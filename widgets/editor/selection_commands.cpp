#include "widgets/editor/selection_commands.h"

#include "volery/geometry/shapes/transform.h"
#include "widgets/controls/command.h"
#include "widgets/document/document.h"
#include "widgets/editor/clipboard.h"
#include "widgets/editor/editor.h"
#include "widgets/editor/layout_edits.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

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
    const auto turn = [&document](double degrees) {
        return [&document, degrees] {
            changeSelection(document, QMenu::tr("Rotate"),
                            [=](const Shape& shape, const Vec2& middle) {
                                return turned(shape, middle, degrees);
                            });
        };
    };
    const auto flip = [&document](const Vec2& factors) {
        return [&document, factors] {
            changeSelection(document, QMenu::tr("Flip"),
                            [=](const Shape& shape, const Vec2& middle) {
                                return stretched(shape, middle, factors);
                            });
        };
    };
    return {addCommand(menu,
                       {QMenu::tr("Rotate &Left"),
                        QMenu::tr("Rotate the selection a quarter turn anticlockwise"),
                        {},
                        "rotate-left"},
                       turn(90)),
            addCommand(menu,
                       {QMenu::tr("Rotate Ri&ght"),
                        QMenu::tr("Rotate the selection a quarter turn clockwise"),
                        {},
                        "rotate-right"},
                       turn(-90)),
            addCommand(menu,
                       {QMenu::tr("Flip &Horizontally"),
                        QMenu::tr("Mirror the selection from left to right"),
                        {},
                        "flip-horizontally"},
                       flip({{-1, 1}})),
            addCommand(menu,
                       {QMenu::tr("Flip &Vertically"),
                        QMenu::tr("Mirror the selection from top to bottom"),
                        {},
                        "flip-vertically"},
                       flip({{1, -1}}))};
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
    showWithSelectTool(editor, onBar, options);

    const auto enable = [&document, needSelection] {
        for (QAction* action : needSelection)
            action->setEnabled(!document.selection().items().empty());
    };
    QObject::connect(&document.selection(), &Selection::changed, &menu, enable);
    enable();
}

} // namespace volery
