#pragma once

#include "volery/io/video/video_format.h"

namespace volery {

// ffmpeg's arguments for each job. `file` is absolute.

using FfmpegArguments = std::vector<std::string>;

/// As `ffmpeg -encoders` lists them. Any one will do, and the first is the best.
std::vector<std::string> encodersFor(VideoFormat format);

/// Further encoders that the later passes for this format need.
std::vector<std::string> helperEncodersFor(VideoFormat format);

/// What an ffmpeg built without GPL code has for H.264. It takes only even sizes, so an odd side
/// gains a pixel.
inline constexpr std::string_view openH264 = "libopenh264";

/// From frames on pipe:0 and tags on pipe:3, to a file that plays wherever it is cut off.
FfmpegArguments recordingArguments(VideoFormat format, std::string_view encoder,
                                   const VideoShape& shape, const std::filesystem::path& file);

/// To be appended to a GIF's `recordingArguments`, to keep a lossless copy on pipe:4.
FfmpegArguments losslessCopyArguments();

/// From a recording and tags on pipe:3, to the same frames in a file that is quick to open and
/// seek.
FfmpegArguments remuxingArguments(VideoFormat format, const std::filesystem::path& recording,
                                  const std::filesystem::path& file);

/// From the lossless copy on pipe:3, to the best 256 colours for all of it on pipe:4.
FfmpegArguments paletteArguments();

/// From the lossless copy and the palette to a GIF, which with one palette need hold only what
/// changes.
FfmpegArguments gifArguments(const VideoShape& shape, const std::filesystem::path& file);

} // namespace volery
