#pragma once

#include "volery/base/disk_room.h"
#include "volery/io/video/ffmpeg.h"
#include "volery/io/video/video_format.h"

namespace volery {

/// What a video says of itself.
struct VideoTags {
    std::string title;
    std::string comment;
};

/// An MP4, WebM or GIF, encoded by ffmpeg. From its first frame on it is at its own name, and plays
/// as far as it has got. An older file of that name waits beside it until the new one is whole,
/// and then gets a numbered name unless it is a finished video. For one thread at a time.
class VideoFile {
public:
    /// Changes nothing yet. Throws InputError if the file cannot be written or ffmpeg cannot encode
    /// it. `stop` makes a call in progress fail at once.
    VideoFile(std::filesystem::path file, const VideoShape& shape, VideoTags tags,
              std::stop_token stop = {});

    /// Four bytes a pixel (red, green, blue and one to spare), row after row from the top. Throws
    /// RunError, after which only `discard` may be called.
    void add(std::string_view pixels);

    /// Closes the file and rewrites it in its final form, with these tags in place of the first.
    /// Without a frame, there is no file. Throws RunError.
    void finish(const VideoTags& tags);

    /// Removes what was written, and brings the older file back.
    void discard();

    /// What the user should hear of since the last call.
    std::vector<std::string> takeNotices();

private:
    void fitToOpenH264();
    void partWithOlder();
    void start();
    void tidy(const VideoTags& tags, const std::filesystem::path& tidied);
    [[noreturn]] void fail(std::string_view cause);

    std::filesystem::path name_;        ///< As given.
    std::filesystem::path destination_; ///< Absolute, and free of links.
    std::filesystem::path older_;       ///< Empty if none has been moved aside.
    VideoFormat format_;
    std::string encoderName_;
    std::vector<std::string> notices_;
    VideoShape shape_;
    VideoTags tags_;
    std::stop_token stop_;
    bool isStream_ = false; ///< A device or pipe, which is written once and never moved.
    bool hasBegun_ = false;
    DiskRoom room_;
    std::optional<ScratchFile> losslessCopy_;
    std::optional<Ffmpeg> encoder_;
};

} // namespace volery
