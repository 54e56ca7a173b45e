#pragma once

#include "widgets/film/legend_overlay.h"
#include "widgets/film/scale_overlay.h"
#include "widgets/scene/camera.h"

#include <QOpenGLWidget>

namespace volery {

class Canvas;
class Document;
class OverlayWidget;
class Playback;
class FrameWorker;
struct FrameData;
struct Theme;

/// Shows the newest snapshot as the document's view says. The wheel zooms and the middle or right
/// button pans; the left button is the editor's.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    Viewport(Document& document, const Playback& playback);
    ~Viewport() override;

    void setTheme(const Theme& theme);
    const Theme& theme() const { return *theme_; }

    /// `paint` draws over each picture.
    void setForeground(std::function<void(Canvas&)> paint);

    /// Shown except while panning.
    void setToolCursor(Qt::CursorShape shape);

    /// Of the picture on show. The frame is null until the first run starts.
    const Camera& camera() const { return camera_; }
    const FrameData* frameData() const;

    /// Whether that picture is of the newest snapshot and view.
    bool isUpToDate() const;

    /// Magnifies by `factor`, about the middle of the picture.
    void zoom(double factor);

    /// Takes the world along by so many pixels. In perspective it orbits instead, if it may.
    void dragCamera(const Vec2& moved, bool mayOrbit);

    /// Goes back to the default camera, which shows the whole world.
    void fit();

    bool isFollowingFlock() const;
    void followFlock(bool following);

    /// The id of the agent that is followed, or else was last clicked on.
    std::optional<std::int64_t> picked() const;
    void followPicked(bool following);

    /// Inspects the agent at `pixel`, and follows it if another was followed. False if there is
    /// none.
    bool pickAt(const Vec2& pixel);
    void dropPicked();

signals:
    void pickedChanged();

    void frameBuilt();
    void cameraMoved();
    void failed(const QString& text);

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void requestFrame();
    void refresh();
    void showOverlays(const FrameData& shown);
    void zoomAbout(const Vec2& pixel, double factor);
    void releaseCanvas();

    Document& document_;
    const Playback& playback_;
    const Theme* theme_;
    std::unique_ptr<FrameWorker> frameWorker_;
    std::unique_ptr<Canvas> canvas_;
    Camera camera_;
    std::function<void(Canvas&)> foreground_;
    std::optional<QPointF> panFrom_;

    LegendOverlay legend_;
    ScaleOverlay scale_;
    OverlayWidget* legendPanel_;
    OverlayWidget* scalePanel_;
};

} // namespace volery
