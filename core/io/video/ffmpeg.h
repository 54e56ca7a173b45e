#pragma once

#include "volery/base/child_process.h"

namespace volery {

/// The program ffmpeg, as a `ChildProcess` whose failures throw RunError with the cause alone.
class Ffmpeg {
public:
    /// `files` are its "pipe:3", "pipe:4" and so on. `stop` kills it.
    Ffmpeg(const std::vector<std::string>& arguments, const std::vector<const ScratchFile*>& files,
           const std::stop_token& stop);

    /// To its "pipe:0".
    void feed(std::string_view bytes);

    /// Gives what it printed.
    std::string finish();

private:
    ChildProcess process_;
};

} // namespace volery
