#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Editor;

/// Adds the commands that act at the pointer with any tool: on markers, on single agents, and the
/// choice of the pointer's role, which is also on `options`.
void addPointerCommands(Editor& editor, QMenu& menu, QToolBar& options);

} // namespace volery
