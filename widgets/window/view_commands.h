#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Document;
class Viewport;

/// Adds the camera's commands and the choice of colouring to a menu and the toolbar.
void addViewCommands(Document& document, Viewport& viewport, QMenu& menu, QToolBar& toolBar);

} // namespace volery
