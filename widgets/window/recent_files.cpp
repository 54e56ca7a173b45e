#include "widgets/window/recent_files.h"

#include "widgets/look/text.h"
#include "widgets/window/command.h"

#include <QDir>
#include <QMenu>
#include <QSettings>

namespace volery {

namespace {

constexpr auto recentKey = "files/recent";
constexpr int mostFiles = 10;
constexpr int widestPart = 280; ///< Pixels, for a name or a folder in the menu.

QStringList recentFiles()
{
    return QSettings().value(recentKey).toStringList().mid(0, mostFiles);
}

QString folderOf(const QFileInfo& file)
{
    const QString folder = file.absolutePath();
    const QString home = QDir::homePath();
    return QString(folder + '/').startsWith(home + '/') ? '~' + folder.mid(home.size()) : folder;
}

void fill(QMenu& menu, const std::function<void(const std::filesystem::path&)>& open)
{
    menu.clear();
    const QStringList files = recentFiles();
    for (const QString& path : files) {
        const QFileInfo file(path);
        const auto fitted = [&](const QString& text, Qt::TextElideMode cut) {
            return plainEntry(menu.fontMetrics().elidedText(text, cut, widestPart));
        };
        const bool exists = file.exists();
        const QString text
            = fitted(file.fileName(), Qt::ElideMiddle) + "  —  "
            + (exists ? fitted(folderOf(file), Qt::ElideLeft) : QObject::tr("not found"));
        addCommand(menu, {text, path}, [open, file] {
            open(file.filesystemFilePath());
        })->setEnabled(exists);
    }
    menu.addSeparator();
    addCommand(menu, {QObject::tr("&Clear"), QObject::tr("Empty this list; no file is touched")},
               [] { QSettings().remove(recentKey); })
        ->setEnabled(!files.isEmpty());
}

} // namespace

void noteRecentFile(const std::filesystem::path& file)
{
    const QString path = QFileInfo(file).absoluteFilePath();
    QStringList files = recentFiles();
    files.removeAll(path);
    files.prepend(path);
    QSettings().setValue(recentKey, files.mid(0, mostFiles));
}

std::vector<Card> recentCards()
{
    std::vector<Card> cards;
    for (const QString& path : recentFiles()) {
        if (const QFileInfo file(path); file.exists()) {
            cards.push_back({QObject::tr("Recent"), file.fileName(), folderOf(file),
                             file.filesystemFilePath()});
        }
    }
    return cards;
}

void listRecentFiles(QMenu& menu, const std::function<void(const std::filesystem::path&)>& open)
{
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&menu, open] { fill(menu, open); });
    fill(menu, open);
}

} // namespace volery
