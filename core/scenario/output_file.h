#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

class QFileDevice;
class QSaveFile;

namespace volery {

/// A file that appears whole or not at all: until `commit`, one of the same name stays as it was.
/// A device, a pipe or the program's own standard output is written to directly instead.
/// Every failure throws RunError, with the name and the cause.
class OutputFile {
public:
    /// A file in instalments shows as NAME.part from its first `secure` until `commit`. If it is
    /// given up, that part stays as it was last secured.
    enum class Delivery { Whole, InInstalments };

    explicit OutputFile(std::filesystem::path path, Delivery delivery = Delivery::Whole);
    ~OutputFile();

    const std::filesystem::path& path() const { return path_; }

    /// Buffered, so small pieces are cheap.
    void write(std::string_view bytes);

    /// Writes out the buffer. With several files, flush all before committing any, so that a full
    /// disk leaves none.
    void flush();

    /// Flushes, and makes what a file in instalments holds so far outlast a kill or a power cut.
    void secure();

    void commit();

    /// False for a device, a pipe or a standard stream.
    bool isOrdinary() const { return isOrdinary_; }

    /// Only an ordinary file can be.
    bool isInInstalments() const { return !part_.empty(); }

    /// For a writer that moves about in an ordinary file, in place of `write`. It can be read too.
    int descriptor() const;

    [[noreturn]] void fail(std::string_view cause) const;

private:
    void openPart();
    void synchronise() const;
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    std::unique_ptr<QFileDevice> file_;
    std::string buffer_;
    bool isOrdinary_ = false;

    std::filesystem::path part_;            ///< Empty unless instalments are still to come.
    std::unique_ptr<QSaveFile> hiddenPart_; ///< The same file as `file_`, until it shows.
    std::int64_t securedBytes_ = 0;
};

/// The file that a path leads to through any links, even if it is yet to be made.
std::filesystem::path destinationOf(std::filesystem::path path);

/// Where a file in instalments is, until it is complete.
std::filesystem::path partOf(const std::filesystem::path& path);

/// Throws RunError for a device, a pipe or a standard stream, without waiting for a pipe's reader.
void requireOrdinaryFile(const std::filesystem::path& path);

/// Whether both lead to one file, by whatever links. The file need not exist yet.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

} // namespace volery
