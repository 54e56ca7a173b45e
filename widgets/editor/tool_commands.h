#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Editor;

/// The tools, on `tools`, and their snaps, on `options`.
void addToolCommands(Editor& editor, QMenu& menu, QToolBar& tools, QToolBar& options);

} // namespace volery
