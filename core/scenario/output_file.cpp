#include "volery/scenario/output_file.h"

#include "volery/scenario/error.h"

#include <QFile>
#include <QSaveFile>

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <optional>

namespace volery {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t bufferBytes = std::size_t{1} << 18;

bool isSameNode(const struct stat& a, const struct stat& b)
{
    return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/// Opening such a file afresh would overwrite what the program prints there.
std::optional<int> standardStreamAt(const fs::path& path)
{
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        struct stat file = {};
        struct stat stream = {};
        if (stat(path.c_str(), &file) == 0 && fstat(descriptor, &stream) == 0
            && isSameNode(file, stream))
            return descriptor;
    }
    return std::nullopt;
}

/// Unlike `weakly_canonical` alone, this also follows a link to a file that is yet to be made.
fs::path destinationOf(fs::path path)
{
    constexpr int mostLinks = 40;
    std::error_code ignored;
    for (int link = 0; link < mostLinks && fs::is_symlink(path, ignored); ++link)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    return resolved.empty() ? path : resolved;
}

} // namespace

OutputFile::OutputFile(fs::path path)
    : path_(std::move(path))
{
    // With Qt's own buffer in between, QSaveFile can miss an error in the last write.
    constexpr auto mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    const QString name = QFile::decodeName(destinationOf(path_).c_str());
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (path_.empty())
        throw RunError("cannot write a file without a name.");
    if (fs::is_directory(status) || !path_.has_filename())
        fail("it is a folder");
    // Otherwise a name that is too long, say, would fail only once the work is done.
    if (error && error != std::errc::no_such_file_or_directory)
        fail(error.message());

    bool opened = false;
    if (const auto descriptor = standardStreamAt(path_)) {
        auto stream = std::make_unique<QFile>();
        opened = stream->open(*descriptor, mode);
        file_ = std::move(stream);
    } else {
        if (fs::is_other(status))
            file_ = std::make_unique<QFile>(QFile::decodeName(path_.c_str()));
        else
            file_ = std::make_unique<QSaveFile>(name);
        opened = file_->open(mode);
    }
    if (!opened)
        fail();
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes)
{
    buffer_ += bytes;
    if (buffer_.size() >= bufferBytes)
        flush();
}

void OutputFile::flush()
{
    for (qint64 done = 0; done < std::ssize(buffer_);) {
        const qint64 written = file_->write(buffer_.data() + done, std::ssize(buffer_) - done);
        if (written <= 0)
            fail();
        done += written;
    }
    buffer_.clear();
}

void OutputFile::commit()
{
    flush();
    auto* replacement = qobject_cast<QSaveFile*>(file_.get());
    if (!replacement)
        return;
    // A network disk may report that it is full only now, and QSaveFile would not listen.
    if (fdatasync(descriptor()) != 0 && (errno == ENOSPC || errno == EDQUOT || errno == EIO))
        fail(std::generic_category().message(errno));
    if (!replacement->commit())
        fail();
}

bool OutputFile::isOrdinary() const
{
    return qobject_cast<QSaveFile*>(file_.get()) != nullptr;
}

int OutputFile::descriptor() const
{
    return file_->handle();
}

void OutputFile::fail() const
{
    fail(file_->errorString().toStdString());
}

void OutputFile::fail(std::string_view cause) const
{
    throw RunError(fmt::format("cannot write {}: {}.", path_.string(), cause));
}

void requireOrdinaryFile(const fs::path& path)
{
    std::error_code ignored;
    if (fs::is_other(path, ignored) || standardStreamAt(path))
        throw RunError(fmt::format("cannot write {}: this needs a file, not a pipe or device.",
                                   path.string()));
}

bool isSameFile(const fs::path& a, const fs::path& b)
{
    struct stat first = {};
    struct stat second = {};
    if (stat(a.c_str(), &first) == 0 && stat(b.c_str(), &second) == 0)
        return isSameNode(first, second);
    return destinationOf(a) == destinationOf(b);
}

} // namespace volery
