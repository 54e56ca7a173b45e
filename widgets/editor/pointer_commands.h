#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Editor;

/// What happens at the pointer with any tool: markers, single agents, and its role, which is on
/// `options` too.
void addPointerCommands(Editor& editor, QMenu& menu, QToolBar& options);

} // namespace volery
