#pragma once

#include "volery/base/file.h"
#include "volery/sweep/run_result.h"

#include <functional>

namespace volery {

struct RunCounts {
    std::int64_t finished = 0; ///< Includes `timedOut` and `failed`.
    std::int64_t timedOut = 0;
    std::int64_t failed = 0;
    bool operator==(const RunCounts&) const = default;
};

/// The file that a sweep's results are added to, a line each, in the order in which they come. A
/// kill can cut only the last line short. Its index is a temporary file, so that memory does not
/// grow with the runs. For use by one thread at a time.
class Journal {
public:
    enum class Access { Read, Write };
    using Visit = std::function<void(const RunResult&)>;
    static constexpr std::int64_t everything = INT64_MAX;

    /// A writer makes the file if there is none, and locks it for as long as it lives. Throws
    /// InputError if the file cannot be opened, or another writer has it.
    Journal(std::filesystem::path file, Access access);

    /// As a writer must on a file system without locks.
    bool writesWithoutLock() const { return access_ == Access::Write && !isLocked_; }

    /// A digest of the sweep and the scenario that the results belong to. Nothing until `begin` has
    /// been called on this file.
    const std::optional<std::string>& fingerprint() const { return fingerprint_; }
    void begin(const std::string& fingerprint);

    /// Reads the lines that have come since the last call, and shows `visit` each. A run comes
    /// again only after it has failed. Lines that are damaged, or of no such run, are passed over.
    /// False if it gave up after about `mostBytes`, with more to read.
    bool catchUp(std::int64_t runs, std::size_t metrics, const Visit& visit = {},
                 std::int64_t mostBytes = everything);

    /// How far `catchUp` has got, from 0 to 1.
    double shareRead() const;

    /// Only after `catchUp`. The result outlasts a kill at once, and a power cut after `secure`,
    /// which any thread may call. Both throw RunError.
    void add(const RunResult& result);
    void secure() const;

    std::optional<RunResult::Status> statusOf(std::int64_t run) const;
    std::optional<RunResult> find(std::int64_t run) const;
    const RunCounts& counts() const { return counts_; }
    std::int64_t damagedLines() const { return damagedLines_; }

private:
    struct Entry {
        std::int64_t offset = 0;
        std::int32_t length = 0; ///< 0 for a run that has not finished.
        RunResult::Status status = RunResult::Status::Ok;
    };

    void readHeading();
    void append(const std::string& text);
    std::string read(std::int64_t offset, std::size_t bytes) const;
    Entry entryOf(std::int64_t run) const;
    bool enter(const RunResult& result, std::int64_t offset, std::size_t length);
    [[noreturn]] void fail(std::string_view action) const;

    std::filesystem::path path_;
    Access access_;
    File file_;
    File index_;
    bool isLocked_ = false;
    std::optional<std::string> fingerprint_;
    std::int64_t end_ = 0; ///< Of the last whole line that has been read or written.
    RunCounts counts_;
    std::int64_t damagedLines_ = 0;
};

} // namespace volery
