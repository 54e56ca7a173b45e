#include "widgets/files/recovery_file.h"

#include "volery/base/output_file.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QUuid>

namespace volery {

namespace {

QDir folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)
         + "/volery/recovery";
}

} // namespace

RecoveryFile::RecoveryFile()
    : RecoveryFile(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".toml"))
{
}

RecoveryFile::RecoveryFile(QString path)
    : path_(std::move(path))
    , lock_(path_ + ".lock")
{
    lock_.setStaleLockTime(0); // A lock ends with its process, and never by age.
}

std::vector<std::unique_ptr<RecoveryFile>> RecoveryFile::claimAbandoned()
{
    std::vector<std::unique_ptr<RecoveryFile>> files;
    for (const QFileInfo& entry : folder().entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
        std::unique_ptr<RecoveryFile> file(new RecoveryFile(entry.filePath()));
        // Its owner may have removed it since the folder was listed.
        if (file->lock_.tryLock() && QFile::exists(file->path_))
            files.push_back(std::move(file));
    }
    return files;
}

QDateTime RecoveryFile::written() const
{
    return QFileInfo(path_).lastModified();
}

RecoveryFile::Contents RecoveryFile::read(const Schemas& schemas) const
{
    constexpr int longestHeader = 20'000;
    static const QRegularExpression pattern(R"re(^# Unsaved work, (\d+) bytes, of "(\S*)"\n$)re");

    QFile file(path_);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(file.errorString().toStdString() + '.');
    const QByteArray line = file.readLine(longestHeader);
    const QRegularExpressionMatch header = pattern.match(QString::fromLatin1(line));
    if (!header.hasMatch())
        throw InputError("Its first line is missing or damaged.");
    // Half a scenario may well be a valid one.
    if (const qint64 bytes = file.size() - line.size(); bytes != header.captured(1).toLongLong()) {
        throw InputError(QString("It has %1 bytes where %2 were written.")
                             .arg(bytes)
                             .arg(header.captured(1))
                             .toStdString());
    }
    LoadedScenario loaded = loadScenario(file.filesystemFileName(), schemas);
    loaded.warnings.clear(); // They name lines of the copy, and were given when the work was done.
    loaded.source.text = std::make_shared<std::string>(loaded.source.text->substr(line.size()));
    return {std::move(loaded),
            QByteArray::fromPercentEncoding(header.captured(2).toLatin1()).toStdString()};
}

void RecoveryFile::write(const Scenario& scenario, const std::filesystem::path& original,
                         const SourceText& comments)
{
    const QString parent = QFileInfo(path_).path();
    if (!lock_.isLocked() && !(QDir().mkpath(parent) && lock_.tryLock()))
        throw RunError("cannot write in " + parent.toStdString() + '.');

    // The original may be private.
    QFile::setPermissions(parent, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);

    const std::string toml = toToml(scenario, comments);
    const QByteArray name = QByteArray(original.c_str()).toPercentEncoding("/");
    OutputFile output(path_.toStdString());
    output.write("# Unsaved work, " + std::to_string(toml.size()) + " bytes, of \""
                 + name.toStdString() + "\"\n");
    output.write(toml);
    output.commit();
}

void RecoveryFile::remove()
{
    QFile::remove(path_);
    lock_.unlock();
}

} // namespace volery
