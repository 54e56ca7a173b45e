#pragma once

class QMenu;
class QWidget;

namespace volery {

class Document;
class FileCommands;

/// Adds Import Walls and Export Layout, and opens or imports files that are dropped on the window.
void addImportCommands(Document& document, FileCommands& files, QMenu& menu, QWidget& window);

} // namespace volery
