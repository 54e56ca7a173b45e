#include "volery/base/file.h"

#include <QFile>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace volery {

namespace fs = std::filesystem;

File& File::operator=(File&& other) noexcept
{
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

File::~File()
{
    if (isOpen())
        close(descriptor_);
}

File File::toRead(const fs::path& path)
{
    return File(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

File File::toUpdate(const fs::path& path)
{
    return File(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE));
}

File File::temporaryIn(const fs::path& folder)
{
    std::string name = folder / ".volery-XXXXXX";
    File file(mkostemp(name.data(), O_CLOEXEC));
    if (file.isOpen())
        unlink(name.c_str());
    return file;
}

std::int64_t File::size() const
{
    struct stat status = {};
    return fstat(descriptor_, &status) == 0 ? status.st_size : -1;
}

std::int64_t File::readAt(std::int64_t offset, std::span<char> bytes) const
{
    std::int64_t done = 0;
    for (ssize_t count = -1; count != 0 && done < std::ssize(bytes);) {
        count = pread(descriptor_, &bytes[done], bytes.size() - done, offset + done);
        if (count < 0 && errno != EINTR)
            return -1;
        done += std::max<ssize_t>(count, 0);
    }
    return done;
}

bool File::writeAt(std::int64_t offset, std::span<const char> bytes) const
{
    for (std::int64_t done = 0; done < std::ssize(bytes);) {
        const ssize_t count = pwrite(descriptor_, &bytes[done], bytes.size() - done, offset + done);
        if (count == 0)
            errno = ENOSPC;
        if (count <= 0 && errno != EINTR)
            return false;
        done += std::max<ssize_t>(count, 0);
    }
    return true;
}

bool File::resize(std::int64_t bytes) const
{
    return ftruncate(descriptor_, bytes) == 0;
}

bool File::synchronise() const
{
    return fdatasync(descriptor_) == 0;
}

File::Lock File::tryLock() const
{
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0)
        return Lock::Acquired;
    return errno == EWOULDBLOCK ? Lock::Busy : Lock::Unsupported;
}

bool isDataLoss(int error)
{
    return error == ENOSPC || error == EDQUOT || error == EIO;
}

bool openToRead(QFile& file, const fs::path& path)
{
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    return descriptor >= 0 && file.open(descriptor, QIODevice::ReadOnly, QFile::AutoCloseHandle);
}

bool canWriteIn(const fs::path& folder)
{
    return access(folder.c_str(), W_OK | X_OK) == 0;
}

bool makeOwnFolder(const fs::path& folder)
{
    std::error_code ignored;
    fs::create_directories(folder.parent_path(), ignored);
    mkdir(folder.c_str(), S_IRWXU);
    struct stat status = {};
    return lstat(folder.c_str(), &status) == 0 && status.st_uid == getuid();
}

fs::path makeTemporaryFolderIn(const fs::path& parent)
{
    std::string name = parent / "volery-XXXXXX";
    return mkdtemp(name.data()) ? fs::path(name).lexically_normal() : fs::path();
}

namespace {

std::string bytesOf(const fs::path& file, std::int64_t count, bool isAtEnd)
{
    std::error_code error;
    const auto size = static_cast<std::int64_t>(fs::file_size(file, error));
    std::string bytes(error ? 0 : std::min(size, count), '\0');
    if (!bytes.empty()) {
        std::ifstream stream(file, std::ios::binary);
        stream.seekg(isAtEnd ? size - std::ssize(bytes) : 0).read(bytes.data(), std::ssize(bytes));
        bytes.resize(stream.gcount());
    }
    return bytes;
}

} // namespace

std::string firstBytes(const fs::path& file, std::int64_t count)
{
    return bytesOf(file, count, false);
}

std::string lastBytes(const fs::path& file, std::int64_t count)
{
    return bytesOf(file, count, true);
}

} // namespace volery
