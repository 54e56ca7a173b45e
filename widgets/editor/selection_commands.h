#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Editor;

/// What can be done to the selection. With the select tool, some of it is on `options` too.
void addSelectionCommands(Editor& editor, QMenu& menu, QToolBar& options);

} // namespace volery
