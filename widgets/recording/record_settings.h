#pragma once

#include "volery/io/video/video_format.h"
#include "volery/scenario/scenario.h"

namespace volery {

class Document;
struct Theme;

/// How the window records. `video` is the scenario's, and the rest stays with the user.
struct RecordSettings {
    VideoSettings video;
    bool hasWindowsTheme = true; ///< Unless the scenario asks for the light one.
    VideoFormat format = VideoFormat::Mp4;
    std::int64_t stepsPerFrame = 1;

    static RecordSettings of(const Document& document);
    void keep(Document& document) const;

    /// `video`, with its theme settled.
    VideoSettings videoIn(const Theme& window) const;
};

/// "mp4", or nothing for a folder of frames.
const char* suffixOf(VideoFormat format);

} // namespace volery
