#pragma once

#include <QObject>

class QMenu;

namespace volery {

class Document;
class FileCommands;

/// Import Walls and Export Layout, and files that are dropped on the window.
class ImportCommands : public QObject {
public:
    ImportCommands(Document& document, FileCommands& files, QMenu& menu, QWidget& window);
};

} // namespace volery
