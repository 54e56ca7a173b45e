#include "volery/io/video/ffmpeg.h"

#include "volery/base/error.h"
#include "volery/base/spelling.h"
#include "volery/base/stop_signals.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>

namespace volery {
namespace {

/// Above those that the child's files get, so that handing one over cannot close another.
constexpr int lowestDescriptor = 10;

[[noreturn]] void failWithErrno()
{
    throw RunError(std::strerror(errno));
}

pid_t spawn(std::vector<std::string> words, const std::vector<int>& descriptors)
{
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; number < std::ssize(descriptors); ++number)
        posix_spawn_file_actions_adddup2(&actions, descriptors[number], number);
    posix_spawn_file_actions_addclosefrom_np(&actions, int(descriptors.size()));

    // A terminal signals the whole process group, and a batch system every process of the job.
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGXFSZ);
    for (const int signal : stopSignals)
        sigaddset(&blocked, signal);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

    pid_t process = 0;
    const int error
        = posix_spawnp(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT)
        throw RunError("ffmpeg is not installed, or not on the PATH");
    if (error != 0)
        throw RunError(fmt::format("ffmpeg does not start: {}", std::strerror(error)));
    return process;
}

/// Empty if all went well. The status alone does not tell: a failure to write the end of a file
/// is logged and no more.
std::string complaintOf(int status, std::string_view log)
{
    if (WIFSIGNALED(status))
        return fmt::format("ffmpeg was ended by signal {} ({})", WTERMSIG(status),
                           strsignal(WTERMSIG(status)));
    // It wraps these in guesses about codecs.
    for (const char* cause : {"No space left on device", "Disk quota exceeded", "File too large",
                              "Input/output error", "Permission denied", "Broken pipe"}) {
        if (log.find(cause) != std::string_view::npos)
            return cause;
    }
    for (const std::string_view line : split(log, '\n')) {
        for (const std::string_view level : {"[error] ", "[fatal] "}) {
            if (const std::size_t at = line.find(level); at != std::string_view::npos)
                return fmt::format("ffmpeg says \"{}\"", trimmed(line.substr(at + level.size())));
        }
    }
    if (WEXITSTATUS(status) == 0)
        return {};
    const std::string_view first = trimmed(log.substr(0, log.find('\n')));
    return fmt::format("ffmpeg ended with status {}{}{}", WEXITSTATUS(status),
                       first.empty() ? "" : ": ", first);
}

} // namespace

ScratchFile ScratchFile::holding(std::string_view contents)
{
    ScratchFile file(memfd_create("volery", MFD_CLOEXEC));
    while (!contents.empty()) {
        const ssize_t written = write(file.descriptor_, contents.data(), contents.size());
        if (written < 0)
            failWithErrno();
        contents.remove_prefix(written);
    }
    return file;
}

ScratchFile ScratchFile::in(const std::filesystem::path& folder)
{
    std::string name = folder / ".volery-XXXXXX";
    ScratchFile file(mkostemp(name.data(), O_CLOEXEC));
    unlink(name.c_str());
    return file;
}

ScratchFile::ScratchFile(int descriptor)
{
    if (descriptor < 0)
        failWithErrno();
    descriptor_ = fcntl(descriptor, F_DUPFD_CLOEXEC, lowestDescriptor);
    close(descriptor);
    if (descriptor_ < 0)
        failWithErrno();
}

ScratchFile::ScratchFile(ScratchFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1))
{
}

ScratchFile::~ScratchFile()
{
    if (descriptor_ >= 0)
        close(descriptor_);
}

std::string ScratchFile::contents() const
{
    std::string all;
    std::array<char, 4096> piece{};
    for (ssize_t count = 0;
         (count = pread(descriptor_, piece.data(), piece.size(), std::ssize(all))) > 0;)
        all.append(piece.data(), count);
    return all;
}

Ffmpeg::Ffmpeg(const std::vector<std::string>& arguments,
               const std::vector<const ScratchFile*>& files, const std::stop_token& stop)
{
    // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        failWithErrno();
    input_.emplace(ends[0]);
    const ScratchFile farEnd(ends[1]);

    std::vector descriptors{farEnd.descriptor(), log_.descriptor(), log_.descriptor()};
    for (const ScratchFile* file : files) {
        lseek(file->descriptor(), 0, SEEK_SET);
        descriptors.push_back(file->descriptor());
    }
    std::vector<std::string> words{"ffmpeg",    "-hide_banner", "-nostdin",
                                   "-loglevel", "level+error",  "-y"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    process_ = spawn(std::move(words), descriptors);
    killer_.emplace(stop, [process = process_] { kill(-process, SIGKILL); });
}

Ffmpeg::~Ffmpeg()
{
    if (process_ != 0) {
        kill(-process_, SIGKILL);
        reap();
    }
}

void Ffmpeg::feed(std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t sent = send(input_->descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes.remove_prefix(sent);
        } else if (errno != EINTR) {
            finish();
            throw RunError("ffmpeg ended before the video did");
        }
    }
}

std::string Ffmpeg::finish()
{
    input_.reset();
    const int status = reap();
    std::string log = log_.contents();
    if (const std::string complaint = complaintOf(status, log); !complaint.empty())
        throw RunError(complaint);
    return log;
}

int Ffmpeg::reap()
{
    // Its id is free for another process once it is reaped, so the killer must be gone by then.
    siginfo_t ended{};
    while (waitid(P_PID, process_, &ended, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    killer_.reset();
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    return status;
}

} // namespace volery
