#include "volery/base/output_lock.h"

#include "volery/base/error.h"
#include "volery/base/output_file.h"
#include "volery/base/sha256.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

namespace volery {
namespace {

namespace fs = std::filesystem;

fs::path lockFileOf(const fs::path& output)
{
    constexpr std::size_t longestName = 200;
    const fs::path file = destinationOf(output.has_filename() ? output : output.parent_path());
    const std::string name = file.filename().string();
    return file.parent_path()
         / fmt::format(".{}.volery-lock", name.size() > longestName ? sha256OfText(name) : name);
}

bool isOpenAs(const fs::path& file, int descriptor)
{
    struct stat named = {};
    struct stat opened = {};
    return lstat(file.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0
        && named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

} // namespace

OutputLock::OutputLock(const fs::path& output)
    : file_(lockFileOf(output))
{
    if (std::error_code missing; fs::is_other(output, missing))
        return;
    // The last holder may have removed the file between our opening and our locking it.
    constexpr int mostTries = 100;
    for (int tried = 0; tried < mostTries; ++tried) {
        descriptor_ = open(file_.c_str(), O_CREAT | O_RDWR | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor_ < 0)
            return;
        const bool isTaken = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!isTaken && isOpenAs(file_, descriptor_))
            return;
        close(std::exchange(descriptor_, -1));
        if (isTaken)
            throw InputError(fmt::format("cannot write {}: another run is writing it. Wait for "
                                         "that to end, or choose another name.",
                                         output.string()));
    }
}

OutputLock::~OutputLock()
{
    if (descriptor_ < 0)
        return;
    unlink(file_.c_str());
    close(descriptor_);
}

} // namespace volery
