#include "widgets/recording/destinations.h"

#include "volery/scenario/picture_paths.h"
#include "widgets/controls/file_dialog.h"
#include "widgets/controls/file_names.h"
#include "widgets/document/document.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace volery {

namespace {

constexpr int longestName = 40;

const char* keyOf(OutputKind kind)
{
    return kind == OutputKind::Pictures ? "record/folder" : "record/dataFolder";
}

QString stemOf(const QString& name)
{
    static const QRegularExpression gaps(R"([^\w]+)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    const QString stem = name.left(longestName).toLower().split(gaps, Qt::SkipEmptyParts).join('-');
    return stem.isEmpty() ? "volery" : stem;
}

} // namespace

std::filesystem::path folderFor(OutputKind kind)
{
    const auto usual = kind == OutputKind::Pictures ? QStandardPaths::MoviesLocation
                                                    : QStandardPaths::DocumentsLocation;
    for (const std::filesystem::path& folder :
         {pathOfSetting(QSettings().value(keyOf(kind)).toString()),
          pathOfQtName(QStandardPaths::writableLocation(usual))}) {
        if (std::error_code missing; is_directory(folder, missing))
            return folder;
    }
    return pathOfQtName(QDir::homePath());
}

void setFolderFor(OutputKind kind, const std::filesystem::path& folder)
{
    QSettings().setValue(keyOf(kind), settingOfPath(folder));
}

QString nameOf(const Document& document)
{
    return QString::fromStdString(document.file().empty() ? document.setUp().title
                                                          : document.file().stem().string());
}

std::filesystem::path datedFile(OutputKind kind, const QString& name, const QString& suffix)
{
    const QString stem = QDir(qtNameOf(folderFor(kind))).filePath(stemOf(name))
                       + QDateTime::currentDateTime().toString("-yyyy-MM-dd-HHmmss");
    const QString ending = suffix.isEmpty() ? "/" : "." + suffix;
    QString file = stem + ending;
    for (int number = 2; QFileInfo::exists(file); ++number)
        file = stem + "-" + QString::number(number) + ending;
    return pathOfQtName(file);
}

void chooseOutput(QWidget& parent, const QString& name, const OutputChoice& choice,
                  const std::function<void(const std::filesystem::path&)>& take)
{
    const bool isFolder = choice.suffix.isEmpty();
    const QString ending = isFolder ? QString() : "." + choice.suffix;
    const QString other = choice.otherSuffix.isEmpty() ? QString() : " *." + choice.otherSuffix;
    auto* dialog = new FileDialog(parent, choice.title, folderFor(choice.kind),
                                  choice.format + " (*" + ending + other + ")");
    dialog->suggestName(stemOf(name) + choice.detail + ending);
    const auto keep = [kind = choice.kind, isFolder, take](const std::filesystem::path& file) {
        setFolderFor(kind, file.parent_path());
        take(isFolder ? file / "" : file);
    };
    // Queued, so that this dialog has gone before its parent does.
    dialog->chooseLater(QFileDialog::AnyFile, parent, keep, Qt::QueuedConnection);
}

std::vector<std::filesystem::path> inputsOf(const Document& document, const Scenario& run)
{
    std::vector<std::filesystem::path> inputs = picturesOf(run, document.schemas());
    std::ranges::move(picturesOf(document.setUp(), document.schemas()), std::back_inserter(inputs));
    if (!document.file().empty())
        inputs.push_back(document.file());
    return inputs;
}

QString shortNameOf(const std::filesystem::path& file)
{
    const QString name = textOfPath((file.has_filename() ? file : file.parent_path()).filename());
    constexpr int kept = longestName / 2;
    return name.size() > longestName + 1 ? name.left(kept) + "…" + name.right(kept) : name;
}

QString shortPathOf(const std::filesystem::path& path)
{
    const QString text = textOfPath(path);
    const QString home = textOfPath(pathOfQtName(QDir::homePath()));
    return QString(text + '/').startsWith(home + '/') ? '~' + text.mid(home.size()) : text;
}

} // namespace volery
