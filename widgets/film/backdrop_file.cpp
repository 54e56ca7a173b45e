#include "widgets/film/backdrop_file.h"

#include "volery/base/error.h"
#include "volery/base/file.h"
#include "volery/behaviour/picture.h"
#include "widgets/scene/backdrop.h"

#include <QFile>
#include <QImageReader>

namespace volery {

namespace {

std::shared_ptr<const Backdrop> decode(const std::string& file)
{
    // The core's decoder knows which files to refuse, and why. It keeps no colours.
    loadPicture(file);

    QFile bytes;
    if (!openToRead(bytes, file))
        throw InputError("cannot read " + file + '.');
    QImageReader reader(&bytes);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    QImage picture = reader.read();
    const double aspect = double(picture.height()) / picture.width();
    if (const QSize most(Backdrop::mostAcross, Backdrop::mostAcross);
        picture.size().boundedTo(most) != picture.size()) {
        const QSize smaller = picture.size().scaled(most, Qt::KeepAspectRatio).expandedTo({1, 1});
        picture = picture.scaled(smaller, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    picture.convertTo(QImage::Format_RGBA8888_Premultiplied);
    if (picture.isNull())
        throw std::bad_alloc();

    Image image{picture.width(), picture.height()};
    image.pixels.reserve(std::size_t(image.columns) * image.rows);
    for (int y = image.rows - 1; y >= 0; --y) {
        const auto* line = reinterpret_cast<const Colour*>(picture.constScanLine(y));
        image.pixels.insert(image.pixels.end(), line, line + image.columns);
    }
    return std::make_shared<const Backdrop>(std::move(image), aspect);
}

} // namespace

BackdropFile readBackdrop(const std::string& file)
{
    const auto leftOut = [](const std::string& cause) {
        return BackdropFile{nullptr, "The background is left out: " + cause};
    };
    try {
        return {decode(file)};
    } catch (const std::runtime_error& error) {
        return leftOut(error.what());
    } catch (const std::bad_alloc&) {
        return leftOut("there is not enough memory for " + file + '.');
    }
}

} // namespace volery
