#pragma once

#include "volery/base/file.h"

namespace volery {

/// Keeps other runs off an output for as long as it lives, on other machines too. The lock is on a
/// hidden file beside the output, since that is replaced as it is written. A lock file that a kill
/// leaves behind is no longer locked, and so does no harm.
class OutputLock {
public:
    /// Throws InputError if another has it. A device or a pipe is not locked, and nor is a name in
    /// a folder that cannot be written to or that has no locks.
    explicit OutputLock(const std::filesystem::path& output);
    ~OutputLock();

private:
    std::filesystem::path name_;
    File file_;
};

} // namespace volery
