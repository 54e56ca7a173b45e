#pragma once

#include "widgets/scene/camera.h"

#include <QOpenGLWidget>

namespace volery {

class Canvas;
class Document;
class Legend;
class Playback;
class ScaleBar;
class Studio;
struct Depiction;
struct Theme;

/// Shows the newest snapshot as the document's view says. The mouse moves the camera, and picks an
/// agent or a place.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    Viewport(Document& document, const Playback& playback);
    ~Viewport() override;

    void setTheme(const Theme& theme);

    /// Those of the picture on show. There is no depiction before the first run starts.
    const Camera& camera() const { return camera_; }
    const Depiction* depiction() const;

    /// Whether that picture is of the newest snapshot and view.
    bool isUpToDate() const;

    /// Magnifies by `factor`, about the middle of the picture.
    void zoom(double factor);

    /// Goes back to the default camera, which shows the whole world.
    void fit();

    bool isFollowingFlock() const;
    void followFlock(bool following);

    /// The id of the agent that is followed, or else was last clicked on.
    std::optional<std::int64_t> picked() const;
    void followPicked(bool following);

signals:
    void pickedChanged();

    /// A click that was on no agent.
    void groundClicked(const volery::Vec2& pixel);
    void failed(const QString& text);

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void requestDepiction();
    void refresh();
    void zoomAbout(const Vec2& pixel, double factor);
    void click(const Vec2& pixel);
    void pick(std::optional<std::int64_t> id);
    void releaseCanvas();

    Document& document_;
    const Playback& playback_;
    const Theme* theme_;
    std::unique_ptr<Studio> studio_;
    std::unique_ptr<Canvas> canvas_;
    Camera camera_;
    std::optional<QPointF> dragFrom_;
    bool hasDragged_ = false;

    Legend* legend_;
    ScaleBar* scaleBar_;
};

} // namespace volery
