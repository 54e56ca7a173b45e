#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

class QFileDevice;

namespace volery {

/// A file that appears whole or not at all: until `commit`, one of the same name stays as it was.
/// A device, a pipe or the program's own standard output is written to directly instead.
/// Every failure throws RunError, with the name and the cause.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();

    const std::filesystem::path& path() const { return path_; }

    /// Buffered, so small pieces are cheap.
    void write(std::string_view bytes);

    /// Writes out the buffer. With several files, flush all before committing any, so that a full
    /// disk leaves none.
    void flush();

    void commit();

    /// False for a device, a pipe or a standard stream.
    bool isOrdinary() const;

    /// For a writer that moves about in an ordinary file, in place of `write`. It can be read too.
    int descriptor() const;

    [[noreturn]] void fail(std::string_view cause) const;

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    std::unique_ptr<QFileDevice> file_;
    std::string buffer_;
};

/// Throws RunError for a device, a pipe or a standard stream, without waiting for a pipe's reader.
void requireOrdinaryFile(const std::filesystem::path& path);

/// Whether both lead to one file, by whatever links. The file need not exist yet.
bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

} // namespace volery
