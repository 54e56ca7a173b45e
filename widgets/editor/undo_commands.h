#pragma once

class QMenu;

namespace volery {

class Document;

/// Undo and Redo, each named after its step.
void addUndoCommands(Document& document, QMenu& menu);

} // namespace volery
