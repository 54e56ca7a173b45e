#include "widgets/panels/scene_commands.h"

#include "widgets/controls/command.h"
#include "widgets/document/document.h"
#include "widgets/panels/scene_tree.h"

#include <QMenu>

namespace volery {

void addSceneCommands(QMenu& menu, Document& document, QWidget& dock, SceneTree& tree)
{
    const auto add = [&](const Command& command, void (SceneTree::*act)()) {
        return addCommand(menu, command, [&dock, &tree, act] {
            dock.show();
            dock.raise();
            (tree.*act)();
        });
    };
    menu.addSeparator();
    add({QObject::tr("Add &Group"), QObject::tr("Add a group of agents"), {}, "plus"},
        &SceneTree::addGroup);
    QAction* rename = add(
        {QObject::tr("Re&name"), QObject::tr("Rename the selected item"), Qt::Key_F2, "rename"},
        &SceneTree::renameSelected);
    nowAndOn(document.selection(), &Selection::changed, rename,
             [&document, rename] { rename->setEnabled(document.selection().items().size() == 1); });
}

} // namespace volery
