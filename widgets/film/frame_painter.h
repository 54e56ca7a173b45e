#pragma once

#include "widgets/film/caption_band.h"
#include "widgets/film/legend_overlay.h"
#include "widgets/film/scale_overlay.h"
#include "widgets/film/shot.h"

#include <QImage>

namespace volery {

class Backdrop;
class Canvas;
class Catalogue;
class FrameBuilder;
class FrameBuffer;

/// Paints whole frames: the caption, the viewport's own picture with its overlays, and the plots.
/// It is made, used and destroyed on one thread, which has no OpenGL context of its own.
class FramePainter {
public:
    /// Throws InputError. `catalogue` must outlive it.
    FramePainter(const FilmPlan& plan, const Catalogue& catalogue);
    ~FramePainter();

    /// As RGBX8888, until the next call. Throws RunError.
    const QImage& paint(const Shot& shot);

    std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }

private:
    const std::shared_ptr<const Backdrop>& backdropOf(const Scenario& scenario);
    void paintOverlays(QPainter& painter, const FrameData& frameData, const Camera& camera);
    void paintBands(QPainter& painter, const Shot& shot);

    const Catalogue& catalogue_;
    const Theme& theme_;
    double pixelRatio_;
    bool hasOverlays_;
    QImage frame_;
    CaptionBand caption_;
    QRect picture_; ///< In the frame's own pixels.
    LegendOverlay legend_;
    ScaleOverlay scale_;

    std::string backdropFile_;
    std::shared_ptr<const Backdrop> backdrop_;
    std::vector<std::string> warnings_;

    std::unique_ptr<FrameBuilder> builder_;
    std::unique_ptr<OffscreenContext> context_; ///< Outlives the next two.
    std::unique_ptr<FrameBuffer> buffer_;
    std::unique_ptr<Canvas> canvas_;
};

/// The band for the plan's frames, or null if they have no plots. Throws InputError.
std::unique_ptr<PlotBand> plotBandFor(const FilmPlan& plan, const Catalogue& catalogue);

} // namespace volery
