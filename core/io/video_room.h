#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>

namespace volery {

/// Stops a video short of filling its disk, so that the run's other files can still be saved.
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

private:
    std::optional<std::uintmax_t> spared_;
};

} // namespace volery
