#include "widgets/viewport/backdrop_loader.h"

#include "volery/behaviour/picture.h"
#include "volery/scenario/error.h"
#include "volery/scenario/scenario.h"
#include "widgets/scene/backdrop.h"

#include <QFile>
#include <QImageReader>

namespace volery {

namespace {

/// Throws InputError, naming the file and the cause.
std::shared_ptr<const Backdrop> decode(const std::string& file)
{
    // The core's decoder knows which files to refuse, and why. It keeps no colours.
    loadPicture(file);

    QImageReader reader(QFile::decodeName(std::filesystem::absolute(file).c_str()));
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

BackdropLoader::BackdropLoader()
{
    thread_.setMaxThreadCount(1);
}

const std::shared_ptr<const Backdrop>&
BackdropLoader::backdropOf(const std::shared_ptr<const Scenario>& scenario)
{
    if (lastAskedFor_.lock() == scenario)
        return backdrop_;
    lastAskedFor_ = scenario;

    Source source{scenario->background.picture};
    if (std::error_code missing; !source.file.empty())
        source.written = std::filesystem::last_write_time(source.file, missing);
    if (source != wanted_) {
        wanted_ = source;
        backdrop_.reset();
        load();
    }
    return backdrop_;
}

void BackdropLoader::forgetFailure()
{
    if (!backdrop_ && !isBusy_) {
        wanted_ = {};
        lastAskedFor_.reset();
    }
}

void BackdropLoader::load()
{
    if (isBusy_ || wanted_.file.empty())
        return;
    isBusy_ = true;
    thread_.start([this, source = wanted_] {
        std::shared_ptr<const Backdrop> backdrop;
        QString failure;
        try {
            backdrop = decode(source.file);
        } catch (const std::runtime_error& error) {
            failure = error.what();
        } catch (const std::bad_alloc&) {
            failure = tr("there is not enough memory for %1.").arg(source.file.c_str());
        }
        QMetaObject::invokeMethod(this, [=, this] { receive(source, backdrop, failure); });
    });
}

void BackdropLoader::receive(const Source& source, const std::shared_ptr<const Backdrop>& backdrop,
                             const QString& failure)
{
    isBusy_ = false;
    if (source != wanted_) {
        load();
        return;
    }
    backdrop_ = backdrop;
    if (backdrop)
        emit loaded();
    else
        emit warned(tr("The background is left out: %1").arg(failure));
}

} // namespace volery
