#include "volery/scenario/sha256.h"

#include <QCryptographicHash>
#include <QFile>

namespace volery {

namespace fs = std::filesystem;

std::optional<std::string> sha256OfFile(const fs::path& file)
{
    std::error_code ignored;
    QFile stream(QFile::decodeName(file.c_str()));
    QCryptographicHash digest(QCryptographicHash::Sha256);
    if (!fs::is_regular_file(file, ignored) || !stream.open(QIODevice::ReadOnly)
        || !digest.addData(&stream))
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
