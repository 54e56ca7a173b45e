#pragma once

#include "volery/base/file.h"

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace volery {

/// A file without a name, to be handed to a child process. Failures throw RunError.
class ScratchFile : public File {
public:
    explicit ScratchFile(const File& justOpened);
    static ScratchFile holding(std::string_view contents = {}); ///< In memory.
};

/// Another program, found on the PATH. It ignores Ctrl+C and outlives a killed parent, so that it
/// always reaches the end of its input and closes its files. Failures throw RunError with the cause
/// alone.
class ChildProcess {
public:
    struct Result {
        int status = 0;
        std::string signal; ///< The one that ended it, such as "9 (Killed)", if any did.
        std::string output; ///< Standard output and standard error together.
    };

    /// `files` are its descriptors 3, 4 and so on, each from its start. `stop` kills it.
    ChildProcess(std::vector<std::string> command, const std::vector<const ScratchFile*>& files,
                 const std::stop_token& stop);

    /// Kills it, unless it has finished.
    ~ChildProcess();

    /// Writes to its standard input, and waits while it is behind. False if it no longer reads.
    bool feed(std::string_view bytes);

    /// Ends its input, and waits for it.
    Result finish();

private:
    int reap();

    ScratchFile output_ = ScratchFile::holding();
    std::optional<ScratchFile> input_;
    int id_ = 0;
    std::optional<std::stop_callback<std::function<void()>>> killer_;
};

} // namespace volery
