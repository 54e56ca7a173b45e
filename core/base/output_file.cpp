#include "volery/base/output_file.h"

#include "volery/base/error.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>

namespace volery {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t bufferBytes = std::size_t{1} << 18;

/// Up to this size, a record of a file in instalments goes out in one write.
constexpr std::size_t recordBytes = std::size_t{1} << 25;

fs::path draftNameBeside(const fs::path& file)
{
    std::random_device random;
    return file.parent_path() / fmt::format(".volery-{:08x}{:08x}", random(), random());
}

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

// QSaveFile would do most of this, but it takes names as Unicode, and a name may be any bytes.
OutputFile::OutputFile(fs::path path, Delivery delivery)
    : path_(std::move(path))
    , destination_(destinationOf(path_))
{
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (path_.empty())
        throw RunError("cannot write a file without a name.");
    if (fs::is_directory(status) || !path_.has_filename())
        fail("it is a folder");
    // Otherwise a name that is too long, say, would fail only once the work is done.
    if (error && error != std::errc::no_such_file_or_directory)
        fail(error.message());

    if (const auto stream = standardStreamAt(path_)) {
        file_ = File(fcntl(*stream, F_DUPFD_CLOEXEC, 0));
    } else if (fs::is_other(status)) {
        file_ = File(open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
    } else {
        isOrdinary_ = true;
        isInInstalments_ = delivery == Delivery::InInstalments;
        openDraft();
    }
    if (!file_.isOpen())
        failWith(errno);
}

OutputFile::~OutputFile()
{
    if (isInInstalments_ && isShown_)
        file_.resize(wholeBytes_);
    if (!isShown_ && !draftName_.empty())
        unlink(draftName_.c_str());
}

void OutputFile::openDraft()
{
    if (isInInstalments_) {
        std::error_code error;
        const fs::path part = partOf(path_);
        const fs::file_status status = fs::symlink_status(part, error);
        if (error == std::errc::filename_too_long)
            fail(error.message());
        if (exists(status) && !is_regular_file(status))
            fail(part.filename().string() + " is in the way");
    }
    struct stat older = {};
    const bool hasOlder = stat(destination_.c_str(), &older) == 0;
    if (hasOlder && access(destination_.c_str(), W_OK) != 0)
        failWith(errno);

    // A kill leaves nothing of a file without a name, but network disks cannot make one.
    constexpr int flags = O_RDWR | O_CLOEXEC;
    file_ = File(open(destination_.parent_path().c_str(), O_TMPFILE | flags, DEFFILEMODE));
    if (!file_.isOpen()) {
        draftName_ = draftNameBeside(destination_);
        file_ = File(open(draftName_.c_str(), O_CREAT | O_EXCL | flags, DEFFILEMODE));
    }
    if (file_.isOpen() && hasOlder)
        fchmod(file_.descriptor(), older.st_mode & ACCESSPERMS);
}

void OutputFile::nameDraft(const fs::path& name)
{
    // Only a rename replaces a file atomically, and that needs a name to start from.
    if (draftName_.empty()) {
        const fs::path first = draftNameBeside(destination_);
        const std::string self = fmt::format("/proc/self/fd/{}", file_.descriptor());
        if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, first.c_str(), AT_SYMLINK_FOLLOW) != 0)
            failWith(errno);
        draftName_ = first;
    }
    if (std::rename(draftName_.c_str(), name.c_str()) != 0)
        failWith(errno);
    draftName_ = name;
    isShown_ = true;
}

void OutputFile::write(std::string_view bytes)
{
    buffer_ += bytes;
    if (buffer_.size() >= (isInInstalments_ ? recordBytes : bufferBytes))
        flush();
}

void OutputFile::endRecord()
{
    if (!isInInstalments_ || (buffer_.empty() && writtenBytes_ == 0))
        return;
    recordEnds_.push_back(writtenBytes_ + std::ssize(buffer_));
    if (buffer_.size() >= bufferBytes)
        flush();
}

/// Returns the `errno` of a failure, or 0.
int OutputFile::writeBuffer()
{
    for (std::string_view rest = buffer_; !rest.empty();) {
        const ssize_t count = ::write(file_.descriptor(), rest.data(), rest.size());
        if (count > 0) {
            rest.remove_prefix(count);
            writtenBytes_ += count;
        } else if (count == 0 || errno != EINTR) {
            return count == 0 ? ENOSPC : errno;
        }
    }
    buffer_.clear();
    return 0;
}

void OutputFile::flush()
{
    if (hidesTornRecords_ && !hidden_ && !buffer_.empty())
        hidden_ = HiddenByte{writtenBytes_, std::exchange(buffer_.front(), '\n')};
    int error = writeBuffer();
    for (const std::int64_t end : recordEnds_)
        wholeBytes_ = end <= writtenBytes_ ? end : wholeBytes_;
    recordEnds_.clear();

    const bool endsWhole
        = error != 0 ? isInInstalments_ && file_.resize(wholeBytes_) : wholeBytes_ == writtenBytes_;
    if (hidden_ && endsWhole && hidden_->offset < wholeBytes_) {
        if (!file_.writeAt(hidden_->offset, {&hidden_->value, 1})) {
            error = errno;
            wholeBytes_ = hidden_->offset;
        }
        hidden_.reset();
    }
    if (error != 0)
        failWith(error);
}

void OutputFile::synchronise() const
{
    if (isOrdinary_ && !file_.synchronise() && isDataLoss(errno))
        failWith(errno);
}

void OutputFile::secure()
{
    endRecord();
    flush();
    if (!isInInstalments_)
        return;
    const std::int64_t size = file_.size();
    if (size < 0)
        failWith(errno);
    wholeBytes_ = size;
    synchronise();
    if (!isShown_)
        nameDraft(fs::path(destination_) += ".part");
}

void OutputFile::commit()
{
    secure();
    if (!isOrdinary_)
        return;
    synchronise();
    nameDraft(destination_);
    isInInstalments_ = false;
}

void OutputFile::failWith(int error) const
{
    fail(std::generic_category().message(error));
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
