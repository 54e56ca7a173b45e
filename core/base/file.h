#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <utility>

class QFile;

namespace volery {

/// Owns a file descriptor, which child processes do not inherit. As in the C library, whatever
/// fails in this header leaves its cause in `errno`.
class File {
public:
    enum class Lock { Acquired, Busy, Unsupported };

    /// Takes over what `open` or the like has returned, even if that is a failure.
    explicit File(int descriptor = -1)
        : descriptor_(descriptor)
    {
    }
    File(File&& other) noexcept { std::swap(descriptor_, other.descriptor_); }
    File& operator=(File&& other) noexcept;
    ~File();

    static File toRead(const std::filesystem::path& path);
    static File toUpdate(const std::filesystem::path& path); ///< Makes it if there is none.

    /// It has no name, so not even a kill leaves it behind.
    static File temporaryIn(const std::filesystem::path& folder);

    bool isOpen() const { return descriptor_ >= 0; }
    int descriptor() const { return descriptor_; }
    std::int64_t size() const; ///< -1 on failure.

    /// The number of bytes read, which falls short only at the end of the file. -1 on failure.
    std::int64_t readAt(std::int64_t offset, std::span<char> bytes) const;
    bool writeAt(std::int64_t offset, std::span<const char> bytes) const;
    bool resize(std::int64_t bytes) const;

    /// Waits until the disk has all that was written. See `isDataLoss`.
    bool synchronise() const;

    /// An exclusive advisory lock, which lasts until the file is closed.
    Lock tryLock() const;

private:
    int descriptor_ = -1;
};

/// Whether `File::synchronise` failed for a full or broken disk, and not because the file system
/// cannot do it. A network disk may report that it is full only then.
bool isDataLoss(int error);

/// `QFile::open` would alter a name that is not UTF-8.
bool openToRead(QFile& file, const std::filesystem::path& path);

/// Fewer of a shorter file, and none of what is no regular file, so a pipe is left unread.
std::string firstBytes(const std::filesystem::path& file, std::int64_t count);
std::string lastBytes(const std::filesystem::path& file, std::int64_t count);

bool canWriteIn(const std::filesystem::path& folder);

/// Makes a folder for this user alone, unless it is there. False if another user owns it.
bool makeOwnFolder(const std::filesystem::path& folder);

/// Makes a folder for this user alone under a new name. Empty on failure.
std::filesystem::path makeTemporaryFolderIn(const std::filesystem::path& parent);

} // namespace volery
