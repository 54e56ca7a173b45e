#pragma once

#include <QObject>

#include <filesystem>

class QMenu;

namespace volery {

class Document;
class FileCommands;

/// Import Walls and Export Layout, and files that are dropped on the window.
class ImportCommands : public QObject {
public:
    ImportCommands(Document& document, FileCommands& files, QMenu& menu, QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void chooseAndImport();
    void importFrom(const std::filesystem::path& file);
    void chooseAndExport();
    void openDropped(const std::filesystem::path& file);

    Document& document_;
    FileCommands& files_;
    QWidget& window_;
};

} // namespace volery
