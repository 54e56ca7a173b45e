#include "widgets/controls/command.h"

#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"
#include "widgets/controls/typed_field.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace volery {

QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& run)
{
    QAction* action = menu.addAction(QString());
    describe(*action, command);
    QObject::connect(action, &QAction::triggered, action, [run] {
        finishTyping();
        run();
    });
    return action;
}

QAction* addToggle(QMenu& menu, const Command& command, const std::function<void(bool)>& run)
{
    QAction* action = addCommand(menu, command, [] {});
    action->setCheckable(true);
    action->setIconVisibleInMenu(false); // It would hide the tick.
    QObject::connect(action, &QAction::triggered, action, run);
    return action;
}

QAction* addChoice(QMenu& menu, const Command& command, const std::function<void()>& run)
{
    auto* choices = menu.findChild<QActionGroup*>(QString(), Qt::FindDirectChildrenOnly);
    QAction* action = addCommand(menu, command, run);
    action->setCheckable(true);
    action->setActionGroup(choices ? choices : new QActionGroup(&menu));
    return action;
}

QToolButton* buttonFor(QAction& action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(&action);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

QToolButton* addMenuButton(QToolBar& toolBar, QMenu& menu, const QString& tip)
{
    auto* button = new QToolButton;
    button->setMenu(&menu);
    button->setIcon(menu.icon());
    button->setIconSize(toolBar.iconSize());
    button->setToolTip(tip);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::NoFocus);
    toolBar.addWidget(button);
    return button;
}

void describe(QAction& action, const Command& command)
{
    const QString key = command.key.toString(QKeySequence::NativeText);
    action.setText(command.text);
    action.setShortcut(command.key);
    action.setStatusTip(command.help);
    action.setToolTip(plainTip(key.isEmpty() ? command.help : command.help + "  (" + key + ")"));
    if (!command.icon.isEmpty())
        action.setIcon(icon(command.icon));
}

} // namespace volery
