#include "volery/io/video/video_format.h"

#include "volery/base/error.h"
#include "volery/base/spelling.h"

#include <fmt/core.h>

#include <cmath>

namespace volery {
namespace {

/// Browsers show a frame of 10 ms for 100 ms, so 20 ms is the shortest that plays at its speed.
constexpr double fastestGif = 50;

} // namespace

VideoFormat videoFormatOf(const std::filesystem::path& file)
{
    if (file.empty())
        throw InputError("cannot write a video without a name.");
    if (!file.has_filename())
        return VideoFormat::Frames;
    const std::string name = folded(file.filename().string());
    if (name.ends_with(".mp4"))
        return VideoFormat::Mp4;
    if (name.ends_with(".webm"))
        return VideoFormat::WebM;
    if (name.ends_with(".gif"))
        return VideoFormat::Gif;
    if (std::error_code unknown; is_directory(file, unknown))
        return VideoFormat::Frames;
    throw InputError(fmt::format("cannot tell what kind of video {} is to be. End its name with "
                                 ".mp4, .webm or .gif, or with / for a folder of PNG frames.",
                                 file.string()));
}

double attainableRate(VideoFormat format, double fps)
{
    return format == VideoFormat::Gif ? std::min(fps, fastestGif) : fps;
}

std::vector<std::string> remarksOn(VideoFormat format, const VideoShape& shape)
{
    if (format == VideoFormat::Mp4 && shape.isOdd()) {
        return {fmt::format("An odd size such as {}x{} needs H.264's 4:4:4 profile, which some "
                            "players cannot show. For those, choose even sizes.",
                            shape.width, shape.height)};
    }
    if (format != VideoFormat::Gif)
        return {};
    if (shape.fps > fastestGif) {
        return {fmt::format("A GIF cannot show {} frames a second, so it will play at {}.",
                            shape.fps, fastestGif)};
    }
    const double hundredths = 100 / shape.fps;
    if (std::abs(hundredths - std::round(hundredths)) > 1e-6) {
        return {fmt::format("A GIF's frames last whole hundredths of a second, so to show {} a "
                            "second some last {} and some {}. Rates of 10, 20, 25 and 50 are even.",
                            shape.fps, std::floor(hundredths), std::ceil(hundredths))};
    }
    return {};
}

} // namespace volery
