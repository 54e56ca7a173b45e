#pragma once

#include <QKeySequence>
#include <QString>

#include <functional>

class QAction;
class QMenu;
class QToolBar;
class QToolButton;

namespace volery {

/// Something that the user can ask for, by menu, key or toolbar.
struct Command {
    QString text;
    QString help; ///< For the tooltip and the status line.
    QKeySequence key;
    QString icon;
};

/// Adds the command to `menu`. A number that is being typed is entered before `run` is called.
QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& run);

/// A command with a tick. The owner of the state must also set the tick, to correct it after a
/// refused change.
QAction* addToggle(QMenu& menu, const Command& command, const std::function<void(bool)>& run);

/// One of several choices, of which its menu ticks one at most.
QAction* addChoice(QMenu& menu, const Command& command, const std::function<void()>& run);

/// A toolbar button with the menu's icon, which drops the menu down.
QToolButton* addMenuButton(QToolBar& toolBar, QMenu& menu, const QString& tip);

/// Gives `action` another name, help, key and icon.
void describe(QAction& action, const Command& command);

} // namespace volery
