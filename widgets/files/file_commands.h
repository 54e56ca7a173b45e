#pragma once

#include "widgets/gallery/card.h"

#include <QObject>

class QAction;
class QMenu;

namespace volery {

class Autosave;
class Catalogue;
class Document;
class JobBoard;
class Playback;

/// The commands that open and save scenarios, with their dialogs, and the window's title. It keeps
/// unsaved work safe from a crash, and offers it back once the window is up.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Document& document, Playback& playback, JobBoard& board, QMenu& menu,
                 QWidget& window);

    /// Offers to save a modified document. False if the user would rather keep it open.
    bool mayDiscard();

    /// Asks about unsaved work first. A file that cannot be opened leaves the document as it is.
    void open(const std::filesystem::path& file);

    /// Returns at once.
    void showGallery();

signals:
    /// The user chose a sweep, which the Experiment window opens.
    void sweepChosen(const std::filesystem::path& file);

private:
    void addExamples(QMenu& menu);
    void startAfresh();
    void chooseAndOpen();
    void load(const std::filesystem::path& file);
    void revert();
    void recover();
    bool save();
    bool saveAs();
    bool saveTo(const std::filesystem::path& file);
    void saveRun(Playback& playback);
    bool refusesAsBeingWritten(const std::filesystem::path& file);
    std::filesystem::path chooseToSave(const QString& title, const QString& suggestion);
    QString documentName() const;
    void updateTitle();

    Document& document_;
    const Catalogue& catalogue_;
    JobBoard& board_;
    QWidget& window_;
    std::vector<Card> examples_;
    Autosave* autosave_;
    QAction* revert_ = nullptr;
};

} // namespace volery
