#pragma once

class QAction;
class QMenu;
class QToolBar;

namespace volery {

class Document;
class Viewport;
struct Command;
struct ViewSettings;

/// A command with a tick that switches one of the view's flags.
QAction* addViewFlag(Document& document, QMenu& menu, bool ViewSettings::*setting,
                     const Command& command);

/// Adds the camera's commands and the choices of what is drawn, and how, to a menu and the toolbar.
void addViewCommands(Document& document, Viewport& viewport, QMenu& menu, QToolBar& toolBar);

} // namespace volery
