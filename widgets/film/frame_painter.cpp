#include "widgets/film/frame_painter.h"

#include "volery/base/error.h"
#include "volery/behaviour/loader/catalogue.h"
#include "widgets/controls/theme.h"
#include "widgets/film/backdrop_file.h"
#include "widgets/film/frame_buffer.h"
#include "widgets/scene/framing.h"
#include "widgets/scene/scene.h"

#include <QPainter>

#include <fmt/core.h>

namespace volery {

namespace {

constexpr int shortestSide = 16;
constexpr int longestSide = 8192;

/// A frame shows what a viewport of this many pixels would, unless it has fewer itself.
constexpr double usualArea = 1280 * 720;

const Theme& themeFor(const FilmPlan& plan)
{
    return plan.run.video.theme == VideoSettings::Theme::Light ? Theme::light() : Theme::dark();
}

double pixelRatioFor(const FilmPlan& plan)
{
    const double area = double(plan.run.video.width) * plan.run.video.height;
    return plan.pixelRatio.value_or(std::max(std::sqrt(area / usualArea), 1.0));
}

void checkFrameSize(const VideoSettings& video)
{
    if (std::min(video.width, video.height) < shortestSide
        || std::max(video.width, video.height) > longestSide) {
        throw InputError(fmt::format("a frame must be from {} to {} pixels a side, not {}x{}.",
                                     shortestSide, longestSide, video.width, video.height));
    }
}

QImage blankFrame(const VideoSettings& video)
{
    checkFrameSize(video);
    QImage frame(video.width, video.height, QImage::Format_RGBX8888);
    if (frame.isNull())
        throw std::bad_alloc();
    return frame;
}

/// The same at any scale and on any desktop: no hinting, and no coloured fringes.
QFont frameFont()
{
    QFont font(QStringList{"Inter", "DejaVu Sans"});
    font.setPixelSize(13);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace

FramePainter::FramePainter(const FilmPlan& plan, const Catalogue& catalogue)
    : catalogue_(catalogue)
    , theme_(themeFor(plan))
    , pixelRatio_(pixelRatioFor(plan))
    , hasOverlays_(plan.run.video.overlays)
    , frame_(blankFrame(plan.run.video))
    , caption_(plan.run, catalogue.schemas(), frameFont(), QSizeF(frame_.size()) / pixelRatio_,
               plan.resumedAt)
    , picture_(frame_.rect().adjusted(0, qRound(caption_.height() * pixelRatio_), 0,
                                      plan.run.video.plots ? -frame_.height() / 4 : 0))
    , builder_(std::make_unique<FrameBuilder>())
    , context_(OffscreenContext::make(plan.spare))
    , buffer_(std::make_unique<FrameBuffer>(picture_.width(), picture_.height()))
    , canvas_(std::make_unique<Canvas>())
{
    backdropOf(plan.run); // So that a warning comes before the run.
}

FramePainter::~FramePainter() = default;

const QImage& FramePainter::paint(const Shot& shot)
{
    const Vec2 size{{picture_.width() / pixelRatio_, picture_.height() / pixelRatio_}};
    const FrameData frameData = builder_->build(
        {shot.state, shot.tailHistory, shot.view, &theme_.scene, size, pixelRatio_, &catalogue_,
         shot.occupancy, backdropOf(*shot.state->scenario)});
    Scene scene(frameData, cameraFor(shot.view, *shot.state, size), pixelRatio_);
    scene.picked = pickedIn(shot.view);
    volery::paint(*canvas_, scene);
    buffer_->read(frame_.scanLine(picture_.top()));

    QPainter painter(&frame_);
    painter.setFont(frameFont());
    if (hasOverlays_)
        paintOverlays(painter, frameData, scene.camera);
    paintBands(painter, shot);
    return frame_;
}

const std::shared_ptr<const Backdrop>& FramePainter::backdropOf(const Scenario& scenario)
{
    if (scenario.background.picture != backdropFile_) {
        backdropFile_ = scenario.background.picture;
        BackdropFile read = backdropFile_.empty() ? BackdropFile() : readBackdrop(backdropFile_);
        backdrop_ = std::move(read.backdrop);
        if (!read.warning.empty())
            warnings_.push_back(std::move(read.warning));
    }
    return backdrop_;
}

void FramePainter::paintOverlays(QPainter& painter, const FrameData& frameData,
                                 const Camera& camera)
{
    const auto lay = [&](const Overlay& overlay, const QPoint& place) {
        painter.save();
        painter.setClipRect(picture_);
        painter.translate(picture_.topLeft());
        painter.scale(pixelRatio_, pixelRatio_);
        painter.translate(place);
        overlay.paint(painter, theme_);
        painter.restore();
    };
    scale_.measure(camera, painter.fontMetrics());
    legend_.describe(frameData.legend, painter.fontMetrics());
    lay(scale_, scale_.placeIn(camera));
    lay(legend_, legend_.placeIn(camera, frameData));
}

void FramePainter::paintBands(QPainter& painter, const Shot& shot)
{
    const int hairline = std::max(qRound(pixelRatio_), 1);
    if (!shot.plots.isNull()) {
        const int top = picture_.bottom() + 1;
        painter.drawImage(0, top, shot.plots);
        painter.fillRect(0, top, frame_.width(), hairline, theme_.line);
    }
    if (picture_.top() > 0) {
        const QRect band(0, 0, frame_.width(), picture_.top());
        painter.fillRect(band, theme_.window);
        painter.fillRect(0, picture_.top() - hairline, band.width(), hairline, theme_.line);
        painter.setClipRect(band);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(pixelRatio_, pixelRatio_);
        caption_.paint(painter, *shot.state, theme_);
    }
}

std::unique_ptr<PlotBand> plotBandFor(const FilmPlan& plan, const Catalogue& catalogue)
{
    const VideoSettings& video = plan.run.video;
    if (!video.plots)
        return nullptr;
    checkFrameSize(video);
    return std::make_unique<PlotBand>(
        plan.run, catalogue.schemas(),
        PlotBand::Format{
            {video.width, video.height / 4}, pixelRatioFor(plan), frameFont(), &themeFor(plan)});
}

} // namespace volery
