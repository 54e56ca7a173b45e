#include "volery/io/video/video_file.h"

#include "volery/base/error.h"
#include "volery/base/file.h"
#include "volery/base/output_file.h"
#include "volery/io/file_kind.h"
#include "volery/io/numbered_names.h"
#include "volery/io/video/ffmpeg_arguments.h"
#include "volery/io/video/mp4_repair.h"
#include "volery/scenario/refusal.h"
#include "volery/scenario/toml_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <utility>

namespace volery {
namespace {

namespace fs = std::filesystem;

std::string chooseEncoder(VideoFormat format)
{
    const std::string offered = Ffmpeg({"-encoders"}, {}, {}).finish();
    const auto firstOffered = [&](const std::vector<std::string>& choices) {
        for (const std::string& encoder : choices) {
            if (offered.find(' ' + encoder + ' ') != std::string::npos)
                return encoder;
        }
        throw RunError(
            fmt::format("this ffmpeg was built without the encoder {}", listed(choices, "or")));
    };
    for (const std::string& helper : helperEncodersFor(format))
        firstOffered({helper});
    return firstOffered(encodersFor(format));
}

/// A name beside `file` that nothing has: "take.older.mp4", or else "take.older-2.mp4".
fs::path freeName(const fs::path& file, std::string_view word)
{
    constexpr std::size_t longestStem = 200;
    const std::string stem = file.stem().string().substr(0, longestStem);
    for (int count = 1;; ++count) {
        fs::path name
            = file.parent_path()
            / fmt::format("{}.{}{}{}", stem, word, count > 1 ? fmt::format("-{}", count) : "",
                          file.extension().string());
        if (!fs::exists(fs::symlink_status(name)))
            return name;
    }
}

/// To write or open a video, ffmpeg 5 takes time in proportion to a tag's length times its lines:
/// many minutes for a long steered run. So such a comment is kept on one line.
VideoTags onOneLineIfLong(VideoTags tags)
{
    constexpr std::ptrdiff_t mostLines = 20'000;
    if (std::ranges::count(tags.comment, '\n') > mostLines)
        std::ranges::replace(tags.comment, '\n', recordSeparator);
    return tags;
}

/// As a file, since a scenario can be longer than a command line.
ScratchFile asMetadata(const VideoTags& tags)
{
    std::string text = ";FFMETADATA1\n";
    for (const auto& [key, value] : {std::pair("title", &tags.title), {"comment", &tags.comment}}) {
        text += fmt::format("{}=", key);
        for (const char letter : *value) {
            if (std::string_view("=;#\\\n\r").find(letter) != std::string_view::npos)
                text += '\\';
            text += letter == '\0' ? ' ' : letter;
        }
        // ffmpeg takes the end of a line for escaped even if the backslash before it is.
        text += value->ends_with('\\') ? " \n" : "\n";
    }
    return ScratchFile::holding(text);
}

/// ffmpeg writes no tags into a GIF, so a comment block takes the place of its last byte.
void addGifComment(const fs::path& file, std::string_view comment)
{
    constexpr std::size_t longestPiece = 255;
    std::fstream gif(file, std::ios::in | std::ios::out | std::ios::binary);
    gif.seekp(-1, std::ios::end) << "\x21\xfe";
    for (std::size_t at = 0; at < comment.size(); at += longestPiece) {
        const std::string_view piece = comment.substr(at, longestPiece);
        gif << static_cast<char>(piece.size()) << piece;
    }
    gif << '\0' << ';';
    gif.close();
    if (!gif)
        throw RunError(std::strerror(errno));
}

std::string causeOf(const std::runtime_error& error)
{
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    return system ? system->code().message() : error.what();
}

} // namespace

VideoFile::VideoFile(fs::path file, const VideoShape& shape, VideoTags tags, std::stop_token stop)
    : name_(std::move(file))
    , format_(videoFormatOf(name_))
    , shape_(shape)
    , tags_(std::move(tags))
    , stop_(std::move(stop))
{
    std::error_code missing;
    isStream_ = fs::is_other(name_, missing);
    try {
        if (!isStream_)
            const OutputFile trial(name_);
    } catch (const RunError& error) {
        throw InputError(error.what());
    }
    destination_ = isStream_ ? fs::absolute(name_) : destinationOf(name_);
    try {
        encoderName_ = chooseEncoder(format_);
    } catch (const RunError& error) {
        throw InputError(fmt::format("cannot write {}: {}. A folder of PNG frames needs no ffmpeg.",
                                     name_.string(), error.what()));
    }
    if (encoderName_ == openH264)
        fitToOpenH264();
    else
        notices_ = remarksOn(format_, shape_);
}

void VideoFile::fitToOpenH264()
{
    constexpr int blockSide = 16;
    constexpr int mostBlocks = (4096 / blockSide) * (2304 / blockSide);
    const auto blocks = [](int pixels) { return (pixels + blockSide - 1) / blockSide; };
    if (blocks(shape_.width) * blocks(shape_.height) > mostBlocks)
        throw InputError(
            fmt::format("cannot write {}: this ffmpeg has only OpenH264, which takes "
                        "no more pixels than 4096x2304. Choose a smaller size or .webm.",
                        name_.string()));
    if (shape_.isOdd())
        notices_.push_back(fmt::format(
            "This ffmpeg has only OpenH264, which needs even sizes, so the video will be {}x{}.",
            shape_.width + shape_.width % 2, shape_.height + shape_.height % 2));
}

std::vector<std::string> VideoFile::takeNotices()
{
    return std::exchange(notices_, {});
}

void VideoFile::add(std::string_view pixels)
{
    try {
        if (!hasBegun_)
            start();
        if (!isStream_ && !room_.isLeftIn(destination_.parent_path())) {
            encoder_->finish();
            throw RunError(DiskRoom::shortage);
        }
        encoder_->feed(pixels);
    } catch (const std::runtime_error& error) {
        fail(causeOf(error));
    }
}

void VideoFile::finish(const VideoTags& tags)
{
    if (!encoder_)
        return;
    fs::path tidied;
    try {
        encoder_->finish();
        if (!isStream_) {
            tidied = freeName(destination_, "tidying");
            tidy(tags, tidied);
            fs::rename(tidied, destination_);
        }
    } catch (const std::runtime_error& error) {
        std::error_code ignored;
        fs::remove(tidied, ignored);
        fail(causeOf(error));
    }
    encoder_.reset();
    losslessCopy_.reset();
    hasBegun_ = false;
    if (!older_.empty())
        partWithOlder();
}

void VideoFile::partWithOlder()
{
    const fs::path older = std::exchange(older_, {});
    std::error_code ignored;
    if (fs::is_empty(older, ignored) || isFinishedOutput(older, FileKind::Video)) {
        fs::remove(older, ignored);
        return;
    }
    const fs::path name = nextNumberedName(destination_);
    keepAs(older, name);
    notices_.push_back(keptNotice(destination_, name));
}

void VideoFile::discard()
{
    encoder_.reset();
    losslessCopy_.reset();
    std::error_code ignored;
    if (std::exchange(hasBegun_, false) && !isStream_)
        fs::remove(destination_, ignored);
    if (!older_.empty())
        fs::rename(std::exchange(older_, {}), destination_, ignored);
}

void VideoFile::start()
{
    if (!isStream_ && fs::exists(destination_)) {
        const fs::path aside = freeName(destination_, "older");
        fs::rename(destination_, aside);
        older_ = aside;
    }
    hasBegun_ = true;

    const ScratchFile metadata = asMetadata(onOneLineIfLong(tags_));
    std::vector files{&metadata};
    FfmpegArguments arguments = recordingArguments(format_, encoderName_, shape_, destination_);
    if (format_ == VideoFormat::Gif && !isStream_) {
        files.push_back(&losslessCopy_.emplace(File::temporaryIn(destination_.parent_path())));
        std::ranges::copy(losslessCopyArguments(), std::back_inserter(arguments));
    }
    encoder_.emplace(arguments, files, stop_);
}

void VideoFile::tidy(const VideoTags& tags, const fs::path& tidied)
{
    if (format_ == VideoFormat::Gif) {
        const ScratchFile palette = ScratchFile::holding();
        Ffmpeg(paletteArguments(), {&*losslessCopy_, &palette}, stop_).finish();
        Ffmpeg(gifArguments(shape_, tidied), {&*losslessCopy_, &palette}, stop_).finish();
        addGifComment(tidied, tags.comment);
    } else {
        const ScratchFile metadata = asMetadata(onOneLineIfLong(tags));
        Ffmpeg(remuxingArguments(format_, destination_, tidied), {&metadata}, stop_).finish();
    }
}

void VideoFile::fail(std::string_view cause)
{
    encoder_.reset();
    losslessCopy_.reset();
    std::string message = fmt::format("cannot write {}: {}.", name_.string(), cause);
    std::error_code missing;
    const auto bytes = fs::file_size(destination_, missing);
    if (!hasBegun_ || missing || bytes == 0) {
        discard();
    } else {
        if (format_ == VideoFormat::Mp4 && !isStream_)
            dropTornFragment(destination_);
        message += " What was written of it is kept.";
        if (!older_.empty())
            message += fmt::format(" The older file is now {}.", older_.filename().string());
    }
    throw RunError(message);
}

} // namespace volery
