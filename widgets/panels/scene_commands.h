#pragma once

class QMenu;
class QWidget;

namespace volery {

class Document;
class SceneTree;

/// What is done in the Scene dock, which they bring to the front.
void addSceneCommands(QMenu& menu, Document& document, QWidget& dock, SceneTree& tree);

} // namespace volery
