#pragma once

#include <QFileDialog>

#include <filesystem>
#include <functional>

class QComboBox;
class QLabel;

namespace volery {

/// A file dialog that takes and gives paths as they are. Qt leaves out names that are not UTF-8, so
/// in a folder that has any, a list below offers those.
class FileDialog : public QFileDialog {
    Q_OBJECT

public:
    /// `start` is a folder, or a file in one. If it is empty, Qt chooses.
    FileDialog(QWidget& parent, const QString& title, const std::filesystem::path& start,
               const QString& filter = {});

    /// Starts in the folder that the setting `folderKey` names.
    FileDialog(QWidget& parent, const QString& title, const char* folderKey, const QString& filter);

    /// Makes it ask for a name to write to. A name that is typed without a suffix gets the first of
    /// the chosen filter.
    void suggestName(const QString& name);

    /// Runs the dialog, and keeps the chosen file's folder in any such setting. Empty if it is
    /// cancelled.
    std::filesystem::path choose();

    using Take = std::function<void(const std::filesystem::path&)>;

    /// Returns at once, and deletes the dialog once it is closed. `take` is connected as a slot of
    /// `receiver` would be, and is called only if a name is chosen.
    void chooseLater(FileMode mode, const QObject& receiver, const Take& take,
                     Qt::ConnectionType type = Qt::AutoConnection);

signals:
    void chosen(const std::filesystem::path& path);

protected:
    void done(int result) override;
    void showEvent(QShowEvent* event) override;

private:
    std::filesystem::path chosenPath() const;
    void addOtherNames();
    void listOtherNames();
    void takeOtherName(int index);

    const char* folderKey_ = nullptr;
    QLabel* otherCaption_ = nullptr;
    QComboBox* otherNames_ = nullptr;
    std::vector<std::filesystem::path> others_;
    std::filesystem::path chosenOther_; ///< Outranks the name that Qt has.
};

/// Asks for a picture to read, as `FileDialog::chooseLater` does.
void choosePicture(QWidget& parent, const QString& title, const std::filesystem::path& start,
                   const QObject& receiver, const FileDialog::Take& take);

} // namespace volery
