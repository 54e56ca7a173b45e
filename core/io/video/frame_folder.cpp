#include "volery/io/video/frame_folder.h"

#include "volery/base/error.h"
#include "volery/base/file.h"

#include <fmt/core.h>

#include <cstring>

namespace volery {
namespace {

namespace fs = std::filesystem;

bool isFrame(const fs::path& file)
{
    return file.filename().string().starts_with("frame-") && file.extension() == ".png";
}

/// Why frames cannot go into `folder`, or nothing.
std::string objectionTo(const fs::path& folder)
{
    const fs::path bare = folder.has_filename() ? folder : folder.parent_path();
    fs::path nearest = fs::absolute(bare);
    std::error_code error;
    while (fs::symlink_status(nearest, error).type() == fs::file_type::not_found)
        nearest = nearest.parent_path();
    if (error)
        return error.message();
    if (!fs::is_directory(nearest, error))
        return fmt::format("{} is not a folder", nearest.filename().string());
    if (!canWriteIn(nearest))
        return std::strerror(errno);
    for (const fs::directory_entry& entry : fs::directory_iterator(bare, error)) {
        if (isFrame(entry.path()))
            return "it holds the frames of an older take. Remove them, or choose another folder";
    }
    return {};
}

} // namespace

FrameFolder::FrameFolder(fs::path folder)
    : folder_(std::move(folder))
{
    if (const std::string objection = objectionTo(folder_); !objection.empty())
        throw InputError(
            fmt::format("cannot write frames into {}: {}.", folder_.string(), objection));
}

void FrameFolder::discard()
{
    std::error_code ignored;
    while (count_ > 0)
        fs::remove(fileOf(--count_), ignored);
    if (isNew_)
        fs::remove(folder_, ignored); // Only if it is empty.
}

void FrameFolder::prepare()
{
    std::error_code error;
    if (count_ == 0)
        isNew_ = fs::create_directories(folder_, error);
    if (error)
        throw RunError(fmt::format("cannot make {}: {}.", folder_.string(), error.message()));
    if (!room_.isLeftIn(folder_))
        throw RunError(
            fmt::format("cannot write {}: {}.", fileOf(count_).string(), DiskRoom::shortage));
}

fs::path FrameFolder::fileOf(std::int64_t frame) const
{
    return folder_ / fmt::format("frame-{:06}.png", frame);
}

} // namespace volery
