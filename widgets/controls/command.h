#pragma once

#include <QKeySequence>
#include <QObject>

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

/// A button that leaves the keyboard where it is.
QToolButton* buttonFor(QAction& action);

/// A toolbar button with the menu's icon, which drops the menu down.
QToolButton* addMenuButton(QToolBar& toolBar, QMenu& menu, const QString& tip);

/// Gives `action` another name, help, key and icon.
void describe(QAction& action, const Command& command);

/// Calls `update` now and at each `signal`, for as long as `context` lives.
template <typename Sender, typename Signal, typename Update>
void nowAndOn(const Sender& sender, Signal signal, const QObject* context, const Update& update)
{
    QObject::connect(&sender, signal, context, update);
    update();
}

} // namespace volery
