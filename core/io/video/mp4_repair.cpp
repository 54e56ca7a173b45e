#include "volery/io/video/mp4_repair.h"

#include <QtEndian>

#include <array>
#include <fstream>

namespace volery {

void dropTornFragment(const std::filesystem::path& file)
{
    std::error_code error;
    const std::uintmax_t size = file_size(file, error);
    std::ifstream stream(file, std::ios::binary);
    std::uintmax_t whole = 0;
    std::array<char, 8> header{}; // A box's length, and its type.
    for (std::uintmax_t at = 0;
         !error && stream.seekg(std::streamoff(at)).read(header.data(), header.size());) {
        const auto length = qFromBigEndian<quint32>(header.data());
        if (length < header.size() || length > size - at)
            break;
        at += length;
        if (std::string_view(&header[4], 4) == "mdat")
            whole = at;
    }
    if (whole > 0)
        resize_file(file, whole, error);
}

} // namespace volery
