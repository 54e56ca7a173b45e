#include "volery/base/child_process.h"

#include "volery/base/error.h"
#include "volery/base/signals.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace volery {
namespace {

/// Above those that the child's files get, so that handing one over cannot close another.
constexpr int lowestDescriptor = 10;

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
        throw RunError(words[0] + " is not installed, or not on the PATH");
    if (error != 0)
        throw RunError(fmt::format("{} does not start: {}", words[0], std::strerror(error)));
    return process;
}

} // namespace

ScratchFile::ScratchFile(const File& justOpened)
    : File(justOpened.isOpen() ? fcntl(justOpened.descriptor(), F_DUPFD_CLOEXEC, lowestDescriptor)
                               : -1)
{
    if (!isOpen())
        throw RunError(std::strerror(errno));
}

ScratchFile ScratchFile::holding(std::string_view contents)
{
    ScratchFile file(File(memfd_create("volery", MFD_CLOEXEC)));
    if (!file.writeAt(0, contents))
        throw RunError(std::strerror(errno));
    return file;
}

ChildProcess::ChildProcess(std::vector<std::string> command,
                           const std::vector<const ScratchFile*>& files,
                           const std::stop_token& stop)
{
    // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw RunError(std::strerror(errno));
    input_.emplace(File(ends[0]));
    const ScratchFile farEnd{File(ends[1])};

    std::vector descriptors{farEnd.descriptor(), output_.descriptor(), output_.descriptor()};
    for (const ScratchFile* file : files) {
        lseek(file->descriptor(), 0, SEEK_SET);
        descriptors.push_back(file->descriptor());
    }
    id_ = spawn(std::move(command), descriptors);
    killer_.emplace(stop, [id = id_] { kill(-id, SIGKILL); });
}

ChildProcess::~ChildProcess()
{
    if (id_ != 0) {
        kill(-id_, SIGKILL);
        reap();
    }
}

bool ChildProcess::feed(std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t sent = send(input_->descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(std::max<ssize_t>(sent, 0));
    }
    return true;
}

ChildProcess::Result ChildProcess::finish()
{
    input_.reset();
    const int status = reap();
    Result result{.status = WEXITSTATUS(status)};
    if (WIFSIGNALED(status))
        result.signal = fmt::format("{} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
    result.output.resize(std::max<std::int64_t>(output_.size(), 0));
    output_.readAt(0, result.output);
    return result;
}

int ChildProcess::reap()
{
    // Its id is free for another process once it is reaped, so the killer must be gone by then.
    siginfo_t ended{};
    while (waitid(P_PID, id_, &ended, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    killer_.reset();
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return status;
}

} // namespace volery
