#include "volery/io/video/ffmpeg.h"

#include "volery/base/error.h"
#include "volery/base/spelling.h"

#include <fmt/core.h>

namespace volery {
namespace {

std::vector<std::string> ffmpegCommand(std::vector<std::string> words)
{
    words.insert(words.begin(),
                 {"ffmpeg", "-hide_banner", "-nostdin", "-loglevel", "level+error", "-y"});
    return words;
}

/// Empty if all went well. The status alone does not tell: a failure to write the end of a file
/// is logged and no more.
std::string complaintOf(const ChildProcess::Result& result)
{
    if (!result.signal.empty())
        return "ffmpeg was ended by signal " + result.signal;
    const std::string_view log = result.output;
    // ffmpeg buries these causes in misleading messages about codecs, so they are picked out.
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
    if (result.status == 0)
        return {};
    const std::string_view first = trimmed(log.substr(0, log.find('\n')));
    return fmt::format("ffmpeg ended with status {}{}{}", result.status, first.empty() ? "" : ": ",
                       first);
}

} // namespace

Ffmpeg::Ffmpeg(const std::vector<std::string>& arguments,
               const std::vector<const ScratchFile*>& files, const std::stop_token& stop)
    : process_(ffmpegCommand(arguments), files, stop)
{
}

void Ffmpeg::feed(std::string_view bytes)
{
    if (process_.feed(bytes))
        return;
    finish();
    throw RunError("ffmpeg ended before the video did");
}

std::string Ffmpeg::finish()
{
    const ChildProcess::Result result = process_.finish();
    if (const std::string complaint = complaintOf(result); !complaint.empty())
        throw RunError(complaint);
    return result.output;
}

} // namespace volery
