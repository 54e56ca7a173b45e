#pragma once

class QMenu;

namespace volery {

class Editor;
class OptionsBar;

/// What can be done to the selection. With the select tool, some of it is on `options` too.
void addSelectionCommands(Editor& editor, QMenu& menu, OptionsBar& options);

} // namespace volery
