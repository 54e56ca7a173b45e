#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Document;
class Viewport;

/// Adds the camera's commands and the choices of what is drawn, and how, to a menu and the toolbar.
void addViewCommands(Document& document, Viewport& viewport, QMenu& menu, QToolBar& toolBar);

} // namespace volery
