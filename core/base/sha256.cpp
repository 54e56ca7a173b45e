#include "volery/base/sha256.h"

#include <QCryptographicHash>

#include <array>
#include <fstream>

namespace volery {

namespace fs = std::filesystem;

std::optional<std::string> sha256OfFile(const fs::path& file)
{
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored))
        return std::nullopt;
    std::ifstream stream(file, std::ios::binary);
    QCryptographicHash digest(QCryptographicHash::Sha256);
    std::array<char, 1 << 14> piece{};
    while (stream.read(piece.data(), piece.size()).gcount() > 0)
        digest.addData(QByteArrayView(piece.data(), stream.gcount()));
    if (!stream.eof())
        return std::nullopt;
    return digest.result().toHex().toStdString();
}

std::string sha256OfText(std::string_view text)
{
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256)
        .toHex()
        .toStdString();
}

} // namespace volery
