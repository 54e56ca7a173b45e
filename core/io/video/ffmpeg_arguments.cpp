#include "volery/io/video/ffmpeg_arguments.h"

#include "volery/base/spelling.h"

#include <fmt/core.h>

#include <cmath>

namespace volery {
namespace {

/// For our own words alone. A file's name is always one argument, whatever is in it.
FfmpegArguments words(std::string_view line)
{
    const std::vector<std::string_view> pieces = split(line, ' ');
    return {pieces.begin(), pieces.end()};
}

/// Without the protocol, ffmpeg would look for one before any colon in the name.
FfmpegArguments named(const std::filesystem::path& file)
{
    return {"file:" + file.string()};
}

FfmpegArguments joined(std::initializer_list<FfmpegArguments> parts)
{
    FfmpegArguments whole;
    for (const FfmpegArguments& part : parts)
        whole.insert(whole.end(), part.begin(), part.end());
    return whole;
}

/// Converts by the very matrix that the tags name. Left alone, ffmpeg uses another than players do.
FfmpegArguments colours(std::string_view pixelFormat, std::string_view firstFilters = {})
{
    return words(fmt::format(
        "-vf {}scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,format={},"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv",
        firstFilters, pixelFormat));
}

FfmpegArguments gifMuxer(const VideoShape& shape)
{
    const double hundredths = 100 / attainableRate(VideoFormat::Gif, shape.fps);
    return words(fmt::format("-f gif -final_delay {}", std::lround(hundredths)));
}

FfmpegArguments h264(std::string_view encoder, const VideoShape& shape)
{
    if (encoder != openH264)
        return joined({colours(shape.isOdd() ? "yuv444p" : "yuv420p"),
                       words("-c:v libx264 -preset veryfast -crf 17")});
    const int right = shape.width % 2;
    const int bottom = shape.height % 2;
    const std::string padding = fmt::format(
        "pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", right, bottom);
    // It has no mode of constant quality, so the quantiser is pinned and the bit rate left ample.
    return joined({colours("yuv420p", shape.isOdd() ? padding : ""),
                   words("-c:v libopenh264 -b:v 50M -qmin 17 -qmax 17")});
}

FfmpegArguments encoding(VideoFormat format, std::string_view encoder, const VideoShape& shape)
{
    switch (format) {
    case VideoFormat::Mp4:
        // With B-frames, a fragmented file would not start at time zero.
        return joined({h264(encoder, shape),
                       words("-bf 0 -g 60 -f mp4 "
                             "-movflags empty_moov+frag_every_frame+default_base_moof")});
    case VideoFormat::WebM:
        return joined({colours("yuv420p"),
                       words("-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 20 "
                             "-b:v 0 -lag-in-frames 0 -g 60 -f webm -cluster_time_limit 100")});
    default:
        // A palette for each frame, since one for all would hold them back until the end.
        return joined({words("-vf split[frames][samples];[samples]scale=iw/4:ih/4:flags=neighbor,"
                             "palettegen=stats_mode=single[palettes];"
                             "[frames][palettes]paletteuse=new=1:dither=none"),
                       gifMuxer(shape)});
    }
}

} // namespace

std::vector<std::string> encodersFor(VideoFormat format)
{
    return words(format == VideoFormat::Mp4    ? "libx264 libopenh264"
                 : format == VideoFormat::WebM ? "libvpx-vp9"
                                               : "gif");
}

std::vector<std::string> helperEncodersFor(VideoFormat format)
{
    return format == VideoFormat::Gif ? words("ffv1 bmp") : FfmpegArguments();
}

FfmpegArguments recordingArguments(VideoFormat format, std::string_view encoder,
                                   const VideoShape& shape, const std::filesystem::path& file)
{
    return joined({words(fmt::format("-probesize 32 -f rawvideo -pixel_format rgb0 "
                                     "-video_size {}x{} -framerate {} -i pipe:0",
                                     shape.width, shape.height, attainableRate(format, shape.fps))),
                   words("-f ffmetadata -i pipe:3 -map 0 -map_metadata 1 -flush_packets 1"),
                   encoding(format, encoder, shape), named(file)});
}

FfmpegArguments losslessCopyArguments()
{
    return words("-map 0 -map_metadata -1 -c:v ffv1 -pix_fmt bgr0 -f nut pipe:4");
}

FfmpegArguments remuxingArguments(VideoFormat format, const std::filesystem::path& recording,
                                  const std::filesystem::path& file)
{
    return joined({words("-i"), named(recording),
                   words("-f ffmetadata -i pipe:3 -map 0 -map_metadata:g 1 -c copy"),
                   words(format == VideoFormat::Mp4 ? "-f mp4 -movflags faststart" : "-f webm"),
                   named(file)});
}

FfmpegArguments paletteArguments()
{
    return words("-f nut -i pipe:3 -vf palettegen -c:v bmp -pix_fmt bgra -f image2pipe pipe:4");
}

FfmpegArguments gifArguments(const VideoShape& shape, const std::filesystem::path& file)
{
    // Dithering would make flat ground shimmer, and the file several times as large.
    return joined({words("-f nut -i pipe:3 -f bmp_pipe -i pipe:4 "
                         "-filter_complex paletteuse=dither=none:diff_mode=rectangle"),
                   gifMuxer(shape), named(file)});
}

} // namespace volery
