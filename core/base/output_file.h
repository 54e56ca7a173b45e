#pragma once

#include "volery/base/file.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace volery {

/// A file that appears whole or not at all: until `commit`, one of the same name stays as it was.
/// A device, a pipe or the program's own standard output is written to directly instead.
/// Every failure throws RunError, with the name and the cause.
class OutputFile {
public:
    /// A file in instalments can be read while it grows: it shows as NAME.part from its first
    /// `secure` until `commit`. If it is never committed, that part stays, cut back to its last
    /// whole record.
    enum class Delivery { Whole, InInstalments };

    explicit OutputFile(std::filesystem::path path, Delivery delivery = Delivery::Whole);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    const std::filesystem::path& path() const { return path_; }

    /// Buffered, so small pieces are cheap.
    void write(std::string_view bytes);

    /// Marks a place at which a file in instalments may end, such as the end of a sample.
    void endRecord();

    /// For a format whose readers stop at an empty line. A kill can cut even a single write short,
    /// so the first byte of a record is a line break until all of the record is written.
    void hideTornRecords() { hidesTornRecords_ = isInInstalments_; }

    /// Writes out the buffer. With several files, flush all before committing any, so that a full
    /// disk leaves none.
    void flush();

    /// Waits until the disk has all that was flushed. Another thread may call it at any time.
    void synchronise() const;

    /// Flushes, and makes what a file in instalments holds so far outlast a kill or a power cut.
    void secure();

    void commit();

    /// False for a device, a pipe or a standard stream.
    bool isOrdinary() const { return isOrdinary_; }

    /// False for a file that is not ordinary, whatever was asked for.
    bool isInInstalments() const { return isInInstalments_; }

    /// For a writer that needs random access to an ordinary file, in place of `write`.
    const File& file() const { return file_; }

    [[noreturn]] void fail(std::string_view cause) const;

private:
    struct HiddenByte {
        std::int64_t offset;
        char value;
    };

    void openDraft();
    void nameDraft(const std::filesystem::path& name);
    int writeBuffer();
    [[noreturn]] void failWith(int error) const;

    std::filesystem::path path_;
    std::filesystem::path destination_;
    std::filesystem::path draftName_; ///< Empty while it has none.
    File file_;
    bool isOrdinary_ = false;
    bool isInInstalments_ = false;
    bool isShown_ = false; ///< It has a visible name: NAME.part or NAME.
    bool hidesTornRecords_ = false;

    std::string buffer_;
    std::vector<std::int64_t> recordEnds_; ///< Those in the buffer, as offsets in the file.
    std::int64_t writtenBytes_ = 0;
    std::int64_t wholeBytes_ = 0; ///< What is kept of a part that is given up.
    std::optional<HiddenByte> hidden_;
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
