#pragma once

class QMenu;
class QWidget;

namespace volery {

class Document;
class SceneTree;

/// Adds the commands that act in the Scene dock, and bring it to the front.
void addSceneCommands(QMenu& menu, Document& document, QWidget& dock, SceneTree& tree);

} // namespace volery
