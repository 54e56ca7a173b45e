#include "widgets/controls/file_dialog.h"

#include "widgets/controls/file_names.h"

#include <QComboBox>
#include <QFileSystemModel>
#include <QGridLayout>
#include <QLabel>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

namespace volery {

namespace {

std::vector<std::filesystem::path> otherNamesIn(const std::filesystem::path& folder)
{
    std::vector<std::filesystem::path> others;
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry(folder, unreadable), end; entry != end;
         entry.increment(unreadable)) {
        if (!isUtf8(entry->path().filename()))
            others.push_back(entry->path());
    }
    std::ranges::sort(others);
    return others;
}

bool isExistingFolder(const std::filesystem::path& path)
{
    std::error_code missing;
    return is_directory(path, missing);
}

QString dialogStartAt(const std::filesystem::path& start)
{
    std::error_code gone;
    if (const std::filesystem::path current = std::filesystem::current_path(gone); start.empty())
        return isUtf8(current) ? QString() : qtNameOf(current);
    return isExistingFolder(start)
             ? qtNameOf(start)
             : qtNameOf(absolute(start, gone).parent_path()) + '/' + textOfPath(start.filename());
}

} // namespace

FileDialog::FileDialog(QWidget& parent, const QString& title, const std::filesystem::path& start,
                       const QString& filter)
    : QFileDialog(&parent, title, dialogStartAt(start), filter)
{
    // The desktop's own dialog could show such names, but Qt would alter them on their way back.
    if (const std::filesystem::path folder = pathOfQtName(directory().path());
        !isUtf8(folder) || !otherNamesIn(folder).empty())
        setOption(DontUseNativeDialog);
    addOtherNames();
    // Going up from a link leads to the folder above its target.
    connect(this, &QFileDialog::directoryEntered, this, [this](const QString& entered) {
        if (const QString proper = qtNameOf(pathOfQtName(entered)); proper != entered)
            setDirectory(proper);
    });
}

FileDialog::FileDialog(QWidget& parent, const QString& title, const char* folderKey,
                       const QString& filter)
    : FileDialog(parent, title, pathOfSetting(QSettings().value(folderKey).toString()), filter)
{
    folderKey_ = folderKey;
}

void FileDialog::suggestName(const QString& name)
{
    const auto takeSuffix = [this](const QString& filter) {
        static const QRegularExpression pattern(R"(\*\.(\w+))");
        if (const QRegularExpressionMatch suffix = pattern.match(filter); suffix.hasMatch())
            setDefaultSuffix(suffix.captured(1));
    };
    setAcceptMode(AcceptSave);
    takeSuffix(nameFilters().value(0));
    connect(this, &QFileDialog::filterSelected, this, takeSuffix);
    selectFile(name);
}

std::filesystem::path FileDialog::choose()
{
    if (exec() != Accepted)
        return {};
    std::filesystem::path path = chosenPath();
    if (folderKey_)
        QSettings().setValue(folderKey_, settingOfPath(path.parent_path()));
    return path;
}

void FileDialog::chooseLater(FileMode mode, const QObject& receiver, const Take& take,
                             Qt::ConnectionType type)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setFileMode(mode);
    connect(this, &QDialog::accepted, this, [this] { emit chosen(chosenPath()); });
    connect(this, &FileDialog::chosen, &receiver, take, type);
    open();
}

void FileDialog::done(int result)
{
    // Qt takes the end of "noise0.5" for a suffix, and adds none.
    static const QRegularExpression number(R"(\.\d\w*$)");
    if (result == Accepted && !defaultSuffix().isEmpty()
        && selectedFiles().value(0).contains(number)) {
        chosenOther_ = chosenPath() += '.' + defaultSuffix().toStdString();
        QMessageBox box(
            QMessageBox::Warning, windowTitle(),
            tr("%1 already exists. Replace it?").arg(textOfPath(chosenOther_.filename())),
            QMessageBox::Yes | QMessageBox::No, this);
        box.setTextFormat(Qt::PlainText);
        box.setDefaultButton(QMessageBox::No);
        if (std::error_code missing;
            exists(chosenOther_, missing) && box.exec() != QMessageBox::Yes)
            result = Rejected;
    }
    QFileDialog::done(result);
}

void FileDialog::showEvent(QShowEvent* event)
{
    listOtherNames(); // What may be chosen is known only now.
    QFileDialog::showEvent(event);
}

std::filesystem::path FileDialog::chosenPath() const
{
    return chosenOther_.empty() ? pathOfQtName(QDir::cleanPath(selectedFiles().value(0)))
                                : chosenOther_;
}

void FileDialog::addOtherNames()
{
    auto* grid = qobject_cast<QGridLayout*>(layout());
    const auto* listing = findChild<QFileSystemModel*>();
    if (!grid || !listing)
        return; // The desktop draws the dialog.
    otherCaption_ = new QLabel(tr("Other names:"));
    otherNames_ = new QComboBox;
    otherNames_->setAccessibleName(tr("Other names"));
    otherNames_->setPlaceholderText(tr("This folder also has names that are not UTF-8"));
    const int row = grid->rowCount();
    grid->addWidget(otherCaption_, row, 0);
    grid->addWidget(otherNames_, row, 1);
    connect(listing, &QFileSystemModel::rootPathChanged, this, &FileDialog::listOtherNames);
    connect(otherNames_, &QComboBox::activated, this, &FileDialog::takeOtherName);
}

void FileDialog::listOtherNames()
{
    if (!otherNames_)
        return;
    others_ = otherNamesIn(pathOfQtName(directory().path()));
    if (fileMode() != ExistingFile)
        std::erase_if(others_, std::not_fn(isExistingFolder));
    otherNames_->clear();
    for (const std::filesystem::path& other : others_)
        otherNames_->addItem(textOfPath(other.filename()) + (isExistingFolder(other) ? "/" : ""));
    otherCaption_->setHidden(others_.empty());
    otherNames_->setHidden(others_.empty());
}

void FileDialog::takeOtherName(int index)
{
    const std::filesystem::path other = others_.at(index);
    if (isExistingFolder(other)) {
        setDirectory(qtNameOf(other));
        return;
    }
    chosenOther_ = other;
    done(Accepted);
}

void choosePicture(QWidget& parent, const QString& title, const std::filesystem::path& start,
                   const QObject& receiver, const FileDialog::Take& take)
{
    auto* dialog = new FileDialog(
        parent, title, start,
        FileDialog::tr(
            "Pictures (*.png *.jpg *.jpeg *.gif *.bmp *.pbm *.pgm *.ppm);;All files (*)"));
    dialog->chooseLater(QFileDialog::ExistingFile, receiver, take);
}

} // namespace volery
