#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>

namespace volery {

/// Stops a video or a trajectory short of filling its disk, so that the run's other files can still
/// be saved.
class DiskRoom {
public:
    static constexpr const char* shortage = "the disk is almost full";

    /// Whether more is left than 64 MB, or than a quarter of what there was at the first call.
    bool isLeftIn(const std::filesystem::path& folder)
    {
        std::error_code unknown;
        const std::uintmax_t available = std::filesystem::space(folder, unknown).available;
        if (!spared_)
            spared_ = std::min(available / 4, std::uintmax_t{64} << 20);
        return available >= *spared_;
    }

    /// As `isLeftIn`, to be called before `bytes` more are written. It looks only now and then,
    /// since that is slow on a network disk.
    bool isLeftFor(std::uintmax_t bytes, const std::filesystem::path& folder)
    {
        unchecked_ += bytes;
        if (spared_ && unchecked_ < *spared_ / 8)
            return true;
        unchecked_ = 0;
        return isLeftIn(folder);
    }

private:
    std::uintmax_t unchecked_ = 0;
    std::optional<std::uintmax_t> spared_;
};

} // namespace volery
