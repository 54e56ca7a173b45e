#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace volery {

/// An open file without a name, of which nothing is left however the program ends. Failures throw
/// RunError.
class ScratchFile {
public:
    /// In memory.
    static ScratchFile holding(std::string_view contents = {});
    static ScratchFile in(const std::filesystem::path& folder);

    /// Takes over what `open` or the like has just returned.
    explicit ScratchFile(int descriptor);
    ScratchFile(ScratchFile&& other) noexcept;
    ~ScratchFile();

    int descriptor() const { return descriptor_; }
    std::string contents() const;

private:
    int descriptor_;
};

/// The program ffmpeg, as a child process. It ignores Ctrl+C and outlives a killed parent, so that
/// it always reaches the end of its input and closes its file. Failures throw RunError with the
/// cause alone.
class Ffmpeg {
public:
    /// `files` are its "pipe:3", "pipe:4" and so on, each from its start. `stop` kills it.
    Ffmpeg(const std::vector<std::string>& arguments, const std::vector<const ScratchFile*>& files,
           const std::stop_token& stop);

    /// Kills it, unless it has finished.
    ~Ffmpeg();

    /// To its "pipe:0". Waits while it is behind.
    void feed(std::string_view bytes);

    /// Ends its input, waits for it, and gives what it printed.
    std::string finish();

private:
    int reap();

    ScratchFile log_ = ScratchFile::holding();
    std::optional<ScratchFile> input_;
    pid_t process_ = 0;
    std::optional<std::stop_callback<std::function<void()>>> killer_;
};

} // namespace volery
