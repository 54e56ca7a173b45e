#pragma once

#include "widgets/recording/film_dialog.h"

#include <filesystem>

class QAction;
class QMenu;
class QToolBar;

namespace volery {

class JobBoard;
class LiveRecording;

/// The Record menu, and the commands that write a run out. While they write, the window does not
/// close unasked.
class RecordCommands : public QObject {
public:
    RecordCommands(Document& document, Playback& playback, Viewport& viewport, JobBoard& board,
                   QMenu& menu, QMenu& fileMenu, QToolBar& toolBar, QWidget& window);

protected:
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    void toggleRecording();
    void openFilmDialog(FilmDialog::Purpose purpose,
                        const std::function<QString(const FilmDialog::Order&)>& take);
    void renderRange();
    void saveImage();
    void copyImage();
    void exportData(bool metrics);
    void saveCheckpoint();

    /// Why nothing may be written there. Empty if it may.
    QString objectionTo(const std::filesystem::path& file,
                        const std::vector<std::filesystem::path>& inputs) const;
    bool isBusy() const;
    bool mayQuitLater();

    Document& document_;
    Playback& playback_;
    QWidget& window_;
    RenderPlanner planner_;
    JobBoard& board_;
    QAction* record_ = nullptr;
    LiveRecording* recording_ = nullptr; ///< The one that takes frames.
    bool quitsWhenDone_ = false;
};

} // namespace volery
