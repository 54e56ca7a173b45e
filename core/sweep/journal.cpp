#include "volery/sweep/journal.h"

#include "volery/base/error.h"
#include "volery/base/spelling.h"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>

namespace volery {
namespace {

constexpr std::string_view headingStart = "volery-journal";
constexpr std::string_view journalFormat = "2"; // Format 1 is the same, without warnings.
constexpr std::size_t pieceBytes = std::size_t{1} << 16;

/// QDir::tempPath would lose the bytes of a name that is not UTF-8.
std::filesystem::path temporaryFolder()
{
    const char* named = std::getenv("TMPDIR");
    return named && *named != 0 ? named : "/tmp";
}

[[noreturn]] void failInIndex()
{
    const char* cause = std::strerror(errno);
    throw RunError(
        fmt::format("cannot use a temporary file in {}: {}. TMPDIR names another folder.",
                    temporaryFolder().string(), cause));
}

std::span<char> bytesOf(auto& entry)
{
    return {reinterpret_cast<char*>(&entry), sizeof entry};
}

} // namespace

Journal::Journal(std::filesystem::path file, Access access)
    : path_(std::move(file))
    , access_(access)
    , file_(access == Access::Write ? File::toUpdate(path_) : File::toRead(path_))
{
    if (!file_.isOpen())
        throw InputError(fmt::format("cannot open {}: {}.", path_.string(), std::strerror(errno)));
    if (access == Access::Write) {
        const File::Lock lock = file_.tryLock();
        if (lock == File::Lock::Busy)
            throw InputError(fmt::format("Another process is running the sweep in {}.",
                                         path_.parent_path().string()));
        isLocked_ = lock == File::Lock::Acquired;
    }
    index_ = File::temporaryIn(temporaryFolder());
    if (!index_.isOpen())
        failInIndex();
    readHeading();
}

void Journal::readHeading()
{
    const std::string start = read(0, pieceBytes);
    const std::size_t length = start.find('\n');
    const std::string_view heading = std::string_view(start).substr(0, length);
    // The heading is written at one stroke, so it is torn only if the disk was full.
    if (length == std::string::npos
        && headingStart.starts_with(heading.substr(0, headingStart.size())))
        return;
    const std::vector<std::string_view> fields = split(heading, '\t');
    if (fields.size() >= 2 && fields[0] == headingStart && fields[1] != journalFormat
        && fields[1] != "1")
        throw InputError(fmt::format("{} has format {}, from a newer Volery. This one reads up to "
                                     "format {}.",
                                     path_.string(), fields[1].substr(0, 9), journalFormat));
    if (fields.size() != 3 || fields[0] != headingStart)
        throw InputError(
            fmt::format("{} is damaged, or is not the journal of a sweep.", path_.string()));
    fingerprint_ = fields[2].substr(0, fields[2].find('\r'));
    end_ = std::int64_t(length) + 1;
}

void Journal::begin(const std::string& fingerprint)
{
    append(fmt::format("{}\t{}\t{}\n", headingStart, journalFormat, fingerprint));
    secure();
    fingerprint_ = fingerprint;
}

bool Journal::catchUp(std::int64_t runs, std::size_t metrics, const Visit& visit,
                      std::int64_t mostBytes)
{
    const std::int64_t begun = end_;
    std::string rest;
    for (std::string piece; !(piece = read(end_ + std::ssize(rest), pieceBytes)).empty();) {
        const std::size_t searched = rest.size();
        rest += piece;
        std::size_t start = 0;
        for (std::size_t stop = rest.find('\n', searched); stop != std::string::npos;
             start = stop + 1, stop = rest.find('\n', start)) {
            const auto result = parseResult(std::string_view(rest).substr(start, stop - start));
            if (!result || result->run < 0 || result->run >= runs
                || result->readings.size() != metrics)
                ++damagedLines_;
            else if (enter(*result, end_, stop - start) && visit)
                visit(*result);
            end_ += std::int64_t(stop + 1 - start);
        }
        rest.erase(0, start);
        if (end_ - begun > mostBytes)
            return false;
    }
    if (access_ == Access::Write && !rest.empty() && !file_.resize(end_))
        fail("write");
    return true;
}

double Journal::shareRead() const
{
    const std::int64_t size = file_.size();
    return size > end_ ? double(end_) / double(size) : 1;
}

void Journal::add(const RunResult& result)
{
    const std::int64_t offset = end_;
    const std::string line = toLine(result);
    append(line + '\n');
    enter(result, offset, line.size());
}

void Journal::append(const std::string& text)
{
    if (!file_.writeAt(end_, text))
        fail("write");
    end_ += std::ssize(text);
}

void Journal::secure() const
{
    if (!file_.synchronise() && isDataLoss(errno))
        fail("write");
}

std::string Journal::read(std::int64_t offset, std::size_t bytes) const
{
    std::string text(bytes, '\0');
    const std::int64_t got = file_.readAt(offset, text);
    if (got < 0)
        fail("read");
    text.resize(got);
    return text;
}

Journal::Entry Journal::entryOf(std::int64_t run) const
{
    Entry entry; // what lies past the end of the index stays as it is
    if (index_.readAt(run * std::int64_t(sizeof entry), bytesOf(entry)) < 0)
        failInIndex();
    return entry;
}

/// Adds the result to the index. False if the run has a result already, other than a failure.
bool Journal::enter(const RunResult& result, std::int64_t offset, std::size_t length)
{
    using enum RunResult::Status;
    const std::optional<RunResult::Status> earlier = statusOf(result.run);
    if (earlier && earlier != Failed)
        return false;
    Entry entry{offset, std::int32_t(length), result.status};
    if (!index_.writeAt(result.run * std::int64_t(sizeof entry), bytesOf(entry)))
        failInIndex();
    counts_.finished += earlier ? 0 : 1;
    counts_.failed += int(result.status == Failed) - int(earlier == Failed);
    counts_.timedOut += int(result.status == Timeout);
    return true;
}

std::optional<RunResult::Status> Journal::statusOf(std::int64_t run) const
{
    const Entry entry = entryOf(run);
    return entry.length > 0 ? std::optional(entry.status) : std::nullopt;
}

std::optional<RunResult> Journal::find(std::int64_t run) const
{
    const Entry entry = entryOf(run);
    if (entry.length == 0)
        return std::nullopt;
    std::optional<RunResult> result = parseResult(read(entry.offset, entry.length));
    if (!result || result->run != run)
        throw RunError(fmt::format("Another program has changed {}.", path_.string()));
    return result;
}

void Journal::fail(std::string_view action) const
{
    throw RunError(fmt::format("cannot {} {}: {}.", action, path_.string(), std::strerror(errno)));
}

} // namespace volery
