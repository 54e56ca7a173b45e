#include "widgets/controls/file_names.h"

#include "volery/base/file.h"

#include <cstdlib>
#include <map>
#include <optional>

namespace volery {

namespace {

namespace fs = std::filesystem;

constexpr QLatin1String encodedPathMark("file://");

/// Each link is alone in a numbered folder, under as much of its target's name as can be read.
class NameLinks {
public:
    static NameLinks& shared()
    {
        static NameLinks links;
        return links;
    }

    ~NameLinks()
    {
        // One by one, so that nothing that a user has put among them goes too.
        std::error_code notEmpty;
        for (const auto& [target, link] : links_) {
            fs::remove(link, notEmpty);
            fs::remove(link.parent_path(), notEmpty);
        }
        fs::remove(folder_, notEmpty);
    }

    /// Empty if no link can be made.
    fs::path linkTo(const fs::path& target)
    {
        if (links_.contains(target))
            return links_.at(target);
        if (folder_.empty() && !makeFolder())
            return {};
        const fs::path link
            = folder_ / std::to_string(links_.size()) / textOfPath(target.filename()).toStdString();
        std::error_code failure;
        fs::create_directory(link.parent_path(), failure);
        fs::create_symlink(target, link, failure);
        return failure ? fs::path() : links_[target] = link;
    }

    /// The folder round a link stands for the one round its target.
    fs::path withoutLink(const fs::path& path) const
    {
        for (const auto& [target, link] : links_) {
            if (const auto real = moved(path, link, target))
                return *real;
            if (const auto real = moved(path, link.parent_path(), target.parent_path()))
                return *real;
        }
        return path;
    }

private:
    static std::optional<fs::path> moved(const fs::path& path, const fs::path& from,
                                         const fs::path& to)
    {
        if (!(path.string() + '/').starts_with(from.string() + '/'))
            return std::nullopt;
        return to.string() + path.string().substr(from.string().size());
    }

    bool makeFolder()
    {
        std::error_code missing;
        const fs::path usual = fs::temp_directory_path(missing);
        folder_ = makeTemporaryFolderIn(usual.is_absolute() && isUtf8(usual) ? usual : "/tmp");
        return !folder_.empty();
    }

    fs::path folder_;
    std::map<fs::path, fs::path> links_; ///< By target.
};

} // namespace

bool isUtf8(const fs::path& path)
{
    return textOfPath(path).toStdString() == path.string();
}

QString qtNameOf(const fs::path& path)
{
    std::error_code noFolder;
    const fs::path whole = absolute(path, noFolder);
    fs::path real;
    fs::path reachable;
    for (const fs::path& name : whole) {
        real /= name;
        reachable = isUtf8(name) ? reachable / name : NameLinks::shared().linkTo(real);
        if (reachable.empty())
            return textOfPath(whole);
    }
    return textOfPath(reachable);
}

fs::path pathOfQtName(const QString& name)
{
    return NameLinks::shared().withoutLink(name.toStdString());
}

QString textOfPath(const fs::path& path)
{
    return QString::fromStdString(path.string());
}

QString settingOfPath(const fs::path& path)
{
    return isUtf8(path)
             ? textOfPath(path)
             : encodedPathMark + QLatin1String(QByteArray(path.c_str()).toPercentEncoding("/"));
}

fs::path pathOfSetting(const QString& setting)
{
    if (!setting.startsWith(encodedPathMark))
        return setting.toStdString();
    return QByteArray::fromPercentEncoding(setting.mid(encodedPathMark.size()).toLatin1())
        .toStdString();
}

void makeHomeReachable()
{
    for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
        const fs::path folder = qgetenv(variable).toStdString();
        if (isUtf8(folder))
            continue;
        // Qt would make a missing folder, but cannot through a link that leads nowhere.
        std::error_code refused;
        create_directories(folder, refused);
        qputenv(variable, qtNameOf(folder).toUtf8());
    }
}

} // namespace volery
