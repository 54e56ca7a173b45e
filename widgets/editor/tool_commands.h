#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Editor;

/// Adds the choice of tool to `menu` and `tools`, and the snaps to `menu` and `options`.
void addToolCommands(Editor& editor, QMenu& menu, QToolBar& tools, QToolBar& options);

} // namespace volery
