#pragma once

#include "widgets/scene/camera.h"

#include <QOpenGLWidget>

namespace volery {

class Canvas;
class Document;
class Legend;
class Playback;
class ScaleBar;
struct Theme;

/// Shows the newest snapshot as the document's view says, and moves the camera by mouse.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    Viewport(Document& document, const Playback& playback);
    ~Viewport() override;

    void setTheme(const Theme& theme);

    /// That of the picture on show.
    const Camera& camera() const { return camera_; }

    /// Magnifies by `factor`, about the middle of the picture.
    void zoom(double factor);

    /// Goes back to the default camera, which shows the whole world.
    void fit();

    bool isFollowing() const;
    void setFollowing(bool following);

signals:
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
    void refresh();
    void zoomAbout(const Vec2& pixel, double factor);
    void releaseCanvas();

    Document& document_;
    const Playback& playback_;
    const Theme* theme_;
    std::unique_ptr<Canvas> canvas_;
    Camera camera_;
    std::optional<QPointF> dragFrom_;
    Legend* legend_;
    ScaleBar* scaleBar_;
};

} // namespace volery
