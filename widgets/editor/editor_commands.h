#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Document;
class Editor;
class OptionsBar;

// The Edit and Tools menus. Each function has a file of its own, such as undo_commands.cpp.

/// Undo and Redo, each named after its step.
void addUndoCommands(Document& document, QMenu& menu);

/// What can be done to the selection. With the select tool, some of it is on `options` too.
void addSelectionCommands(Editor& editor, QMenu& menu, OptionsBar& options);

/// Adds the choice of tool to `menu` and `tools`, and the snaps to `menu` and `options`.
void addToolCommands(Editor& editor, QMenu& menu, QToolBar& tools, QToolBar& options);

/// Adds the commands that act at the pointer with any tool: on markers, on single agents, and the
/// choice of the pointer's role, which is also on `options`.
void addPointerCommands(Editor& editor, QMenu& menu, OptionsBar& options);

} // namespace volery
