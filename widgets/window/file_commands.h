#pragma once

#include <QObject>

#include <filesystem>

class QMenu;

namespace volery {

class Document;

/// New, Open, Examples, Save and Save As, with their dialogs, and the window's title.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Document& document, QMenu& menu, QWidget& window);

    /// Offers to save a modified document. False if the user would rather keep it open.
    bool mayDiscard();

signals:
    void failed(const QString& text);

private:
    void addExamples(QMenu& menu);
    void chooseAndOpen();
    void open(const std::filesystem::path& file);
    bool save();
    bool mayOverwrite();
    bool saveAs();
    bool saveTo(const std::filesystem::path& file);
    std::filesystem::path chooseFile(bool toSave);
    QString documentName() const;
    void updateTitle();

    Document& document_;
    QWidget& window_;
};

} // namespace volery
