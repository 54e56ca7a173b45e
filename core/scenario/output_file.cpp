#include "volery/scenario/output_file.h"

#include "volery/scenario/error.h"

#include <QFile>
#include <QSaveFile>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <optional>

namespace volery {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t bufferBytes = std::size_t{1} << 18;

// With Qt's own buffer in between, QSaveFile can miss an error in the last write.
constexpr auto mode = QIODevice::WriteOnly | QIODevice::Unbuffered;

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

} // namespace

fs::path destinationOf(fs::path path)
{
    constexpr int mostLinks = 40;
    std::error_code ignored;
    for (int link = 0; link < mostLinks && fs::is_symlink(path, ignored); ++link)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    return resolved.empty() ? path : resolved;
}

fs::path partOf(const fs::path& path)
{
    return destinationOf(path) += ".part";
}

OutputFile::OutputFile(fs::path path, Delivery delivery)
    : path_(std::move(path))
{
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
    isOrdinary_ = qobject_cast<QSaveFile*>(file_.get()) != nullptr;
    if (isOrdinary_ && delivery == Delivery::InInstalments)
        openPart();
}

OutputFile::~OutputFile()
{
    // What follows may be torn, and the room may be wanted for a checkpoint.
    if (isInInstalments())
        file_->resize(securedBytes_);
}

void OutputFile::openPart()
{
    const fs::path part = partOf(path_);
    std::error_code missing;
    if (const auto status = fs::symlink_status(part, missing);
        exists(status) && !is_regular_file(status))
        fail(part.filename().string() + " is in the way");
    hiddenPart_ = std::make_unique<QSaveFile>(QFile::decodeName(part.c_str()));
    if (!hiddenPart_->open(mode))
        fail(hiddenPart_->errorString().toStdString());
    hiddenPart_->setPermissions(file_->permissions());

    // QSaveFile closes its own descriptor when it gives the file a name.
    auto stream = std::make_unique<QFile>();
    const int copy = fcntl(hiddenPart_->handle(), F_DUPFD_CLOEXEC, 0);
    if (copy < 0 || !stream->open(copy, mode, QFile::AutoCloseHandle))
        fail(std::generic_category().message(errno));
    file_ = std::move(stream);
    part_ = part;
}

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

void OutputFile::secure()
{
    flush();
    if (!isInInstalments())
        return;
    securedBytes_ = file_->size();
    synchronise();
    if (!hiddenPart_)
        return;
    if (!hiddenPart_->commit())
        fail(hiddenPart_->errorString().toStdString());
    hiddenPart_.reset();
    // QSaveFile has rewound the position that both descriptors share.
    if (lseek(descriptor(), securedBytes_, SEEK_SET) < 0)
        fail(std::generic_category().message(errno));
}

void OutputFile::commit()
{
    secure();
    if (isInInstalments()) {
        std::error_code error;
        fs::rename(part_, fs::path(part_).replace_extension(), error);
        if (error)
            fail(error.message());
        part_.clear();
    } else if (auto* replacement = qobject_cast<QSaveFile*>(file_.get())) {
        synchronise();
        if (!replacement->commit())
            fail();
    }
}

/// A network disk may report that it is full only now, and QSaveFile would not listen.
void OutputFile::synchronise() const
{
    if (fdatasync(descriptor()) != 0 && (errno == ENOSPC || errno == EDQUOT || errno == EIO))
        fail(std::generic_category().message(errno));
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
