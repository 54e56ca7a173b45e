#pragma once

#include <filesystem>

namespace volery {

/// Cuts a fragmented MP4 back to its last whole frame. Players refuse all of one that ends within a
/// fragment's header. Any other file, or one without a whole frame, is left alone.
void dropTornFragment(const std::filesystem::path& file);

} // namespace volery
