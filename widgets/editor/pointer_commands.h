#pragma once

class QMenu;

namespace volery {

class Editor;
class OptionsBar;

/// Adds the commands that act at the pointer with any tool: on markers, on single agents, and the
/// choice of the pointer's role, which is also on `options`.
void addPointerCommands(Editor& editor, QMenu& menu, OptionsBar& options);

} // namespace volery
