#include "widgets/window/recent_files.h"

#include "widgets/look/text.h"
#include "widgets/panels/command.h"
#include "widgets/recording/destinations.h"

#include <QFileInfo>
#include <QMenu>
#include <QSettings>

namespace volery {

namespace {

constexpr int mostFiles = 10;
constexpr int widestPart = 280; ///< Pixels, for a name or a folder in the menu.

const char* keyOf(Recent list)
{
    return list == Recent::Scenarios ? "files/recent" : "files/recentSweeps";
}

QStringList recentFiles(Recent list)
{
    return QSettings().value(keyOf(list)).toStringList().mid(0, mostFiles);
}

void fill(Recent list, QMenu& menu, const std::function<void(const std::filesystem::path&)>& open)
{
    menu.clear();
    const QStringList files = recentFiles(list);
    for (const QString& path : files) {
        const QFileInfo file(path);
        const auto fitted = [&](const QString& text, Qt::TextElideMode cut) {
            return plainEntry(menu.fontMetrics().elidedText(text, cut, widestPart));
        };
        const bool exists = file.exists();
        const QString text = fitted(file.fileName(), Qt::ElideMiddle) + "  —  "
                           + (exists ? fitted(shortPathOf(file.absolutePath()), Qt::ElideLeft)
                                     : QObject::tr("not found"));
        addCommand(menu, {text, path}, [open, file] {
            open(file.filesystemFilePath());
        })->setEnabled(exists);
    }
    menu.addSeparator();
    addCommand(menu, {QObject::tr("&Clear"), QObject::tr("Empty this list; no file is touched")},
               [list] { QSettings().remove(keyOf(list)); })
        ->setEnabled(!files.isEmpty());
}

} // namespace

void noteRecentFile(Recent list, const std::filesystem::path& file)
{
    const QString path = QFileInfo(file).absoluteFilePath();
    QStringList files = recentFiles(list);
    files.removeAll(path);
    files.prepend(path);
    QSettings().setValue(keyOf(list), files.mid(0, mostFiles));
}

std::vector<Card> recentCards()
{
    std::vector<Card> cards;
    for (const QString& path : recentFiles(Recent::Scenarios)) {
        if (const QFileInfo file(path); file.exists()) {
            cards.push_back({QObject::tr("Recent"), file.fileName(),
                             shortPathOf(file.absolutePath()), file.filesystemFilePath()});
        }
    }
    return cards;
}

void listRecentFiles(Recent list, QMenu& menu,
                     const std::function<void(const std::filesystem::path&)>& open)
{
    QObject::connect(&menu, &QMenu::aboutToShow, &menu,
                     [list, &menu, open] { fill(list, menu, open); });
    fill(list, menu, open);
}

} // namespace volery
