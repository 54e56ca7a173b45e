#pragma once

#include "widgets/document/document.h"

#include <QMainWindow>

namespace volery {

class Editor;
class ExperimentCommands;
class FileCommands;
class PlotStrip;
class Viewport;
struct Theme;

/// The one that the user chose last.
const Theme& savedTheme();

/// Puts the workbench's parts together, and remembers how they were arranged.
class MainWindow : public QMainWindow {
public:
    /// Plays whatever is opened. `catalogue` must outlive the window.
    explicit MainWindow(const Catalogue& catalogue);
    ~MainWindow() override;

    /// Opens a scenario that has been read from `file`, or the default flock.
    void open(const LoadedScenario& loaded = {}, const std::filesystem::path& file = {});

    /// Opens the default flock, with a notice of why the file that was asked for cannot be read.
    void openDefaultWith(const QString& failure);

    /// Opens a sweep's file or folder in the Experiment window.
    void openSweep(const std::filesystem::path& path);

    Playback& playback() { return playback_; }
    Document& document() { return document_; }
    Viewport& viewport() { return *viewport_; }
    Editor& editor() { return *editor_; }
    PlotStrip& plots() { return *plots_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    void addMenus();
    void addEditor(QMenu& edit, QMenu& tools);
    void addThemes(QMenu& menu);
    void addDocks(QMenu& menu, QMenu& edit);
    void addNotices();
    void setTheme(const Theme& theme);
    void restoreLayout();

    Playback playback_;
    Document document_;
    Viewport* viewport_;
    std::unique_ptr<Editor> editor_;
    PlotStrip* plots_;
    FileCommands* files_ = nullptr;
    ExperimentCommands* experiments_ = nullptr;
    QByteArray defaultLayout_;
};

} // namespace volery
