#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace volery {

enum class VideoFormat { Mp4, WebM, Gif, Frames };

struct VideoShape {
    int width = 0;
    int height = 0;
    double fps = 0;

    bool isOdd() const { return width % 2 != 0 || height % 2 != 0; }
};

/// By the name's ending; a folder is for PNG frames. Throws InputError for any other.
VideoFormat videoFormatOf(const std::filesystem::path& file);

/// The rate that the format gives when asked for `fps`.
double attainableRate(VideoFormat format, double fps);

/// Where the format falls short of this size or rate.
std::vector<std::string> remarksOn(VideoFormat format, const VideoShape& shape);

} // namespace volery
