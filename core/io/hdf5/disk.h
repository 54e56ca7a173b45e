#pragma once

#include "volery/base/file.h"
#include "volery/io/hdf5/library.h"

#include <memory>
#include <string>

namespace volery::hdf5 {

/// An HDF5 file driver over an open file. It never reports a failed write to HDF5, which cannot
/// close a file after one and then crashes. What the disk refuses is kept in memory instead, and
/// the owner must look at `error` often.
class Disk : public std::enable_shared_from_this<Disk> {
public:
    /// `file` must outlive it.
    explicit Disk(const File& file)
        : file_(file)
    {
    }

    /// File access properties that lead here, whatever name the file is opened by.
    Handle access();

    /// The `errno` of the first failure, or 0.
    int error() const { return error_; }

    std::uint64_t size() const { return std::max<std::int64_t>(file_.size(), 0); }
    bool read(std::uint64_t offset, std::span<char> bytes);
    void write(std::uint64_t offset, std::span<const char> bytes);
    void resize(std::uint64_t bytes);

    /// Call it when HDF5 has closed the file. Until the next call, writes to the bytes that the
    /// file now has wait in memory, so that it stays readable after a crash.
    void settle();

private:
    void writeOut(std::uint64_t offset, std::span<const char> bytes);
    void hold(std::uint64_t offset, std::span<const char> bytes);

    const File& file_;
    int error_ = 0;
    std::uint64_t settled_ = 0; ///< How many bytes are not to be overwritten.
    std::vector<std::pair<std::uint64_t, std::string>> held_; ///< In the order written.
};

} // namespace volery::hdf5
