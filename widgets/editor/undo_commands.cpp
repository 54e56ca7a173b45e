#include "widgets/controls/command.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/editor/editor_commands.h"

#include <QMenu>

namespace volery {

void addUndoCommands(Document& document, QMenu& menu)
{
    // They are disabled only while the menu is open, since a key may come before the history has
    // heard of its edit.
    QAction* undo = addCommand(
        menu, {QMenu::tr("&Undo"), QMenu::tr("Take back the last edit"), QKeySequence::Undo},
        [&document] { document.session().undo(); });
    QAction* redo
        = addCommand(menu, {QMenu::tr("&Redo"), QMenu::tr("Make the last undone edit again")},
                     [&document] { document.session().redo(); });
    redo->setShortcuts({QMenu::tr("Ctrl+Shift+Z"), QMenu::tr("Ctrl+Y")});

    const auto name = [](const QString& verb, const History::Step* step) {
        const QString text = step ? QString::fromStdString(step->text) : QString();
        return text.isEmpty() ? verb : verb + ' ' + plainEntry(text);
    };
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [=, &document] {
        const History& history = document.session().history();
        undo->setText(name(QMenu::tr("&Undo"), history.toUndo()));
        redo->setText(name(QMenu::tr("&Redo"), history.toRedo()));
        undo->setEnabled(history.toUndo());
        redo->setEnabled(history.toRedo());
    });
    QObject::connect(&menu, &QMenu::aboutToHide, &menu, [=] {
        undo->setEnabled(true);
        redo->setEnabled(true);
    });
}

} // namespace volery
