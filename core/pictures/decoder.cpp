#include "volery/base/file.h"
#include "volery/behaviour/picture.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QtEndian>

#include <fmt/core.h>

#include <cstring>

namespace volery {
namespace {

/// Why it cannot be opened, or nothing.
std::string openPicture(const std::filesystem::path& name, QFile& file)
{
    std::error_code unreachable;
    const auto type = status(name, unreachable).type();
    if (type == std::filesystem::file_type::not_found)
        return "there is no such file";
    if (!unreachable && type != std::filesystem::file_type::regular)
        return "it is not a file";
    if (!openToRead(file, name))
        return errno == EACCES ? "permission is denied" : std::strerror(errno);
    if (file.size() > Picture::mostFileBytes)
        return fmt::format("it is larger than the limit of {} MB", Picture::mostFileBytes >> 20);
    return {};
}

/// Why `reader` should not be asked for its picture, or nothing.
std::string objectionTo(const QImageReader& reader)
{
    // Vector formats are left out, since text in one aborts a program that has no window system.
    const QByteArrayList formats{"png", "jpeg", "gif", "bmp", "pbm", "pgm", "ppm"};
    if (!formats.contains(reader.format()))
        return "it is not a PNG, JPEG, GIF, BMP or Netpbm file";
    const QSize size = reader.size();
    if (std::max(size.width(), size.height()) > Picture::mostPixelsAcross)
        return fmt::format("it is {} by {} pixels, and the limit is {} a side", size.width(),
                           size.height(), Picture::mostPixelsAcross);
    return {};
}

/// Qt makes up what is missing from these formats, and says nothing.
bool isCutShort(const QByteArray& bytes)
{
    if (bytes.startsWith("\xff\xd8")) // a JPEG has an end marker after its last scan
        return bytes.lastIndexOf("\xff\xd9") < bytes.lastIndexOf("\xff\xda");
    if (bytes.startsWith("GIF")) // an empty block and a semicolon, which some writers pad
        return !bytes.right(16).contains(QByteArrayView("\0;", 2));
    if (bytes.startsWith("BM") && bytes.size() >= 6) // it states its size
        return qFromLittleEndian<quint32>(bytes.constData() + 2) > bytes.size();
    return false;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): a C symbol
extern "C" void volery_decode_picture(Picture& picture, std::string& failure)
{
    QFile file;
    failure = openPicture(picture.file, file);
    if (!failure.empty())
        return;
    QByteArray bytes = file.readAll();
    QBuffer buffer(&bytes);
    QImageReader::setAllocationLimit(0);
    QImageReader reader(&buffer);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    failure = objectionTo(reader);
    if (!failure.empty())
        return;

    const QImage image
        = isCutShort(bytes) ? QImage() : reader.read().convertToFormat(QImage::Format_ARGB32);
    if (image.isNull()) {
        failure = "it is damaged, cut short or too large for the memory";
        return;
    }
    picture.width = image.width();
    picture.height = image.height();
    picture.darkness.reserve(static_cast<std::size_t>(picture.width) * picture.height);
    for (int y = picture.height - 1; y >= 0; --y) {
        const auto* line = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        for (const QRgb pixel : std::span(line, picture.width))
            picture.darkness.push_back(
                static_cast<std::uint8_t>((255 - qGray(pixel)) * qAlpha(pixel) / 255));
    }
}

static_assert(std::is_same_v<decltype(volery_decode_picture), PictureDecoder>);

} // namespace volery
