#pragma once

#include "volery/base/disk_room.h"

namespace volery {

/// A video as a folder of pictures: frame-000000.png, frame-000001.png and so on.
class FrameFolder {
public:
    /// Changes nothing yet. Throws InputError if the folder cannot be made or written to, or holds
    /// frames already.
    explicit FrameFolder(std::filesystem::path folder);

    /// Has `write` make the next frame's file. Throws RunError.
    template <typename Write>
    void add(const Write& write)
    {
        prepare();
        write(fileOf(count_));
        ++count_;
    }

    /// Removes the frames that were added, and the folder if it was made for them.
    void discard();

private:
    void prepare();
    std::filesystem::path fileOf(std::int64_t frame) const;

    std::filesystem::path folder_;
    std::int64_t count_ = 0;
    bool isNew_ = false;
    DiskRoom room_;
};

} // namespace volery
