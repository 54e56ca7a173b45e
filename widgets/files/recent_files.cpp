#include "widgets/files/recent_files.h"

#include "widgets/controls/command.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/text.h"
#include "widgets/recording/destinations.h"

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

bool canBeFound(const std::filesystem::path& file)
{
    std::error_code unreachable;
    return exists(file, unreachable);
}

void fill(Recent list, QMenu& menu, const std::function<void(const std::filesystem::path&)>& open)
{
    menu.clear();
    const QStringList files = recentFiles(list);
    for (const QString& setting : files) {
        const std::filesystem::path file = pathOfSetting(setting);
        const auto fitted = [&](const QString& text, Qt::TextElideMode cut) {
            return plainEntry(menu.fontMetrics().elidedText(text, cut, widestPart));
        };
        const bool exists = canBeFound(file);
        const QString text = fitted(textOfPath(file.filename()), Qt::ElideMiddle) + "  —  "
                           + (exists ? fitted(shortPathOf(file.parent_path()), Qt::ElideLeft)
                                     : QObject::tr("not found"));
        addCommand(menu, {text, textOfPath(file)}, [open, file] {
            open(file);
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
    std::error_code noFolder;
    const QString path = settingOfPath(absolute(file, noFolder).lexically_normal());
    QStringList files = recentFiles(list);
    files.removeAll(path);
    files.prepend(path);
    QSettings().setValue(keyOf(list), files.mid(0, mostFiles));
}

std::vector<Card> recentCards()
{
    std::vector<Card> cards;
    for (const QString& setting : recentFiles(Recent::Scenarios)) {
        if (const std::filesystem::path file = pathOfSetting(setting); canBeFound(file)) {
            cards.push_back({QObject::tr("Recent"), textOfPath(file.filename()),
                             shortPathOf(file.parent_path()), file});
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
