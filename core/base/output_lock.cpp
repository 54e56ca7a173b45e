#include "volery/base/output_lock.h"

#include "volery/base/error.h"
#include "volery/base/output_file.h"
#include "volery/base/sha256.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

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
    : name_(lockFileOf(output))
{
    if (std::error_code missing; fs::is_other(output, missing))
        return;
    // The last holder may have removed the file between our opening and our locking it.
    constexpr int mostTries = 100;
    for (int tried = 0; tried < mostTries; ++tried) {
        File file(open(name_.c_str(), O_CREAT | O_RDWR | O_CLOEXEC | O_NOFOLLOW, DEFFILEMODE));
        if (file.isOpen() && file.tryLock() == File::Lock::Busy)
            throw InputError(fmt::format("cannot write {}: another run is writing it. Wait for "
                                         "that to end, or choose another name.",
                                         output.string()));
        if (!file.isOpen() || isOpenAs(name_, file.descriptor())) {
            file_ = std::move(file);
            return;
        }
    }
}

OutputLock::~OutputLock()
{
    if (file_.isOpen())
        unlink(name_.c_str());
}

} // namespace volery
