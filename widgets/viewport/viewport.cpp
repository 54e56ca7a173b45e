#include "widgets/viewport/viewport.h"

#include "widgets/document/document.h"
#include "widgets/look/theme.h"
#include "widgets/scene/scene.h"
#include "widgets/viewport/legend.h"
#include "widgets/viewport/scale_bar.h"

#include <QApplication>
#include <QMouseEvent>
#include <QOpenGLContext>

namespace volery {

namespace {

constexpr double zoomPerNotch = 1.2;
constexpr Range viewWidths{1e-3, 1e12};
constexpr int overlayMargin = 10;

Vec2 toVec2(const QPointF& point)
{
    return {{point.x(), point.y()}};
}

} // namespace

Viewport::Viewport(Document& document, const Playback& playback)
    : document_(document)
    , playback_(playback)
    , theme_(&Theme::dark())
    , legend_(new Legend(this))
    , scaleBar_(new ScaleBar(this))
{
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 160);
    setAccessibleName(tr("Viewport"));
    connect(&playback, &Playback::snapshotChanged, this, &Viewport::refresh);
    connect(&document, &Document::viewChanged, this, &Viewport::refresh);
}

Viewport::~Viewport()
{
    if (context())
        context()->disconnect(this);
    releaseCanvas();
}

void Viewport::setTheme(const Theme& theme)
{
    theme_ = &theme;
    refresh();
}

void Viewport::zoom(double factor)
{
    zoomAbout(camera_.size / 2.0, factor);
}

void Viewport::fit()
{
    ViewSettings view = document_.view();
    view.centre = std::nullopt;
    view.width = std::nullopt;
    view.follow = std::nullopt;
    document_.setView(view);
}

bool Viewport::isFollowing() const
{
    return followsFlock(document_.view(), document_.inForce().world);
}

void Viewport::setFollowing(bool following)
{
    ViewSettings view = document_.view();
    view.follow = following;
    if (!following) {
        // The camera stays where the flock has led it.
        view.centre = lifted(camera_.centre);
        view.width = camera_.width();
    }
    document_.setView(view);
}

void Viewport::initializeGL()
{
    // Qt replaces the context when the widget moves to another window.
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::releaseCanvas);
    try {
        canvas_ = std::make_unique<Canvas>();
    } catch (const RunError& error) {
        emit failed(error.what());
    }
}

void Viewport::paintGL()
{
    if (!canvas_)
        return;
    if (const Snapshot& state = playback_.snapshot()) {
        paint(*canvas_,
              {*state, camera_, document_.view().colourBy, theme_->scene, devicePixelRatio()});
    } else {
        canvas_->begin(camera_.size, devicePixelRatio(), theme_->scene.beyond);
        canvas_->end();
    }
}

void Viewport::resizeEvent(QResizeEvent* event)
{
    refresh();
    QOpenGLWidget::resizeEvent(event);
}

void Viewport::wheelEvent(QWheelEvent* event)
{
    const double notches = event->angleDelta().y() / double(QWheelEvent::DefaultDeltasPerStep);
    zoomAbout(toVec2(event->position()), std::pow(zoomPerNotch, notches));
}

void Viewport::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::MiddleButton || event->button() == Qt::LeftButton)
        dragFrom_ = event->position();
}

void Viewport::mouseMoveEvent(QMouseEvent* event)
{
    if (!dragFrom_)
        return;
    const QPointF moved = event->position() - *dragFrom_;
    // An unsteady click should not make the camera let go of the flock.
    if (isFollowing() && moved.manhattanLength() < QApplication::startDragDistance())
        return;
    dragFrom_ = event->position();
    setCursor(Qt::ClosedHandCursor);

    ViewSettings view = document_.view();
    view.centre = lifted(camera_.toWorld(camera_.size / 2.0 - toVec2(moved)));
    if (isFollowing()) {
        view.follow = false;
        view.width = camera_.width();
    }
    document_.setView(view);
}

void Viewport::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    dragFrom_.reset();
    unsetCursor();
}

void Viewport::refresh()
{
    camera_.size = toVec2(QPointF(width(), height()));
    if (const Snapshot& state = playback_.snapshot()) {
        camera_ = cameraFor(document_.view(), *state, camera_.size);
        legend_->describe(*state, document_.view().colourBy, *theme_);
        scaleBar_->measure(camera_.scale, *theme_);
    }
    legend_->move(width() - legend_->width() - overlayMargin,
                  height() - legend_->height() - overlayMargin);
    scaleBar_->move(overlayMargin, height() - scaleBar_->height() - overlayMargin);
    update();
}

void Viewport::zoomAbout(const Vec2& pixel, double factor)
{
    ViewSettings view = document_.view();
    view.width = std::clamp(camera_.width() / factor, viewWidths.min, viewWidths.max);
    if (!isFollowing()) {
        const Vec2 anchor = camera_.toWorld(pixel);
        view.centre = lifted(anchor + (camera_.centre - anchor) * (*view.width / camera_.width()));
    }
    document_.setView(view);
}

void Viewport::releaseCanvas()
{
    makeCurrent();
    canvas_.reset();
    doneCurrent();
}

} // namespace volery
