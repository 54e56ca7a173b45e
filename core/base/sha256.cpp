#include "volery/base/sha256.h"

#include "volery/base/file.h"

#include <QCryptographicHash>
#include <QFile>

namespace volery {

std::optional<std::string> sha256OfFile(const std::filesystem::path& file)
{
    QFile input;
    QCryptographicHash digest(QCryptographicHash::Sha256);
    if (std::error_code ignored;
        !is_regular_file(file, ignored) || !openToRead(input, file) || !digest.addData(&input))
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
