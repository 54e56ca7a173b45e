#include "widgets/viewport/viewport.h"

#include "widgets/controls/theme.h"
#include "widgets/document/document.h"
#include "widgets/scene/framing.h"
#include "widgets/scene/scene.h"
#include "widgets/viewport/frame_worker.h"
#include "widgets/viewport/navigation.h"
#include "widgets/viewport/overlay_widget.h"

#include <QMouseEvent>
#include <QOpenGLContext>

namespace volery {

namespace {

constexpr double zoomPerNotch = 1.2;
constexpr double pickingReach = 11; ///< Pixels.

Vec2 toVec2(const QPointF& point)
{
    return {{point.x(), point.y()}};
}

} // namespace

Viewport::Viewport(Document& document, const Playback& playback)
    : document_(document)
    , playback_(playback)
    , theme_(&Theme::dark())
    , frameWorker_(std::make_unique<FrameWorker>())
    , legendPanel_(
          new OverlayWidget(this, "legend", std::bind_front(&Overlay::paintContents, &legend_)))
    , scalePanel_(
          new OverlayWidget(this, "scale", std::bind_front(&Overlay::paintContents, &scale_)))
{
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 160);
    setAccessibleName(tr("Viewport"));
    connect(&playback, &Playback::snapshotChanged, this, &Viewport::requestFrame);

    connect(&document, &Document::viewChanged, this, [this] {
        requestFrame();
        refresh(); // The camera does not wait for it.
    });
    connect(frameWorker_.get(), &FrameWorker::finished, this, &Viewport::refresh);
    connect(frameWorker_.get(), &FrameWorker::finished, this, &Viewport::frameBuilt);
    connect(frameWorker_.get(), &FrameWorker::failed, this, &Viewport::failed);
    connect(frameWorker_.get(), &FrameWorker::warned, &document, &Document::warned);
    connect(&document, &Document::opened, frameWorker_.get(), &FrameWorker::forget);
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
    requestFrame();
}

void Viewport::setForeground(std::function<void(Canvas&)> paint)
{
    foreground_ = std::move(paint);
}

void Viewport::setToolCursor(Qt::CursorShape shape)
{
    const Qt::CursorShape wanted = panFrom_ ? Qt::ClosedHandCursor : shape;
    if (cursor().shape() != wanted)
        setCursor(wanted);
}

const FrameData* Viewport::frameData() const
{
    return frameWorker_->frameData().get();
}

bool Viewport::isUpToDate() const
{
    return !frameWorker_->isBusy();
}

void Viewport::zoom(double factor)
{
    zoomAbout(camera_.size / 2.0, factor);
}

void Viewport::dragCamera(const Vec2& moved, bool mayOrbit)
{
    const ViewSettings& view = document_.view();
    document_.setView(mayOrbit && camera_.hasPerspective
                          ? orbited(view, moved)
                          : panned(view, document_.inForce().world, camera_, moved));
}

void Viewport::fit()
{
    document_.setView(fitted(document_.view()));
}

bool Viewport::isFollowingFlock() const
{
    const ViewSettings& view = document_.view();
    return !view.followAgent && followsFlock(view, document_.inForce().world);
}

void Viewport::followFlock(bool following)
{
    ViewSettings view = document_.view();
    view.follow = true;
    view.followAgent.reset();
    document_.setView(following ? view : withoutFollowing(view, camera_));
}

std::optional<std::int64_t> Viewport::picked() const
{
    return pickedIn(document_.view());
}

void Viewport::followPicked(bool following)
{
    ViewSettings view = document_.view();
    view.followAgent = view.inspectAgent = picked();
    document_.setView(following ? view : withoutFollowing(view, camera_));
}

bool Viewport::pickAt(const Vec2& pixel)
{
    ViewSettings view = document_.view();
    view.inspectAgent = frameData() && frameData()->agentOpacity > 0
                          ? agentAt(pixel, pickingReach, camera_, *frameData()->request.state)
                          : std::nullopt;
    if (view.followAgent && view.inspectAgent)
        view.followAgent = view.inspectAgent;
    document_.setView(view);
    emit pickedChanged();
    return view.inspectAgent.has_value();
}

void Viewport::dropPicked()
{
    ViewSettings view = document_.view();
    view.inspectAgent.reset();
    document_.setView(view.followAgent ? withoutFollowing(view, camera_) : view);
    emit pickedChanged();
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
    if (frameData()) {
        Scene scene(*frameData(), camera_, devicePixelRatio());
        scene.picked = picked();
        paint(*canvas_, scene);
        if (foreground_) {
            foreground_(*canvas_);
            canvas_->end();
        }
    } else {
        canvas_->begin(camera_.size, devicePixelRatio(), theme_->scene.beyond);
        canvas_->end();
    }
}

void Viewport::resizeEvent(QResizeEvent* event)
{
    requestFrame();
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
    if (event->button() != Qt::LeftButton)
        panFrom_ = event->position();
}

void Viewport::mouseMoveEvent(QMouseEvent* event)
{
    if (panFrom_)
        dragCamera(toVec2(event->position() - *std::exchange(panFrom_, event->position())), false);
}

void Viewport::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    panFrom_.reset();
}

void Viewport::requestFrame()
{
    if (playback_.snapshot())
        frameWorker_->build({playback_.snapshot(), playback_.tailHistory(), document_.view(),
                             &theme_->scene, toVec2(QPointF(width(), height())), devicePixelRatio(),
                             &playback_.catalogue(), playback_.occupancy()});
}

void Viewport::refresh()
{
    const auto before = std::tuple(camera_.centre, camera_.scale, camera_.size, camera_.back);
    camera_.size = toVec2(QPointF(width(), height()));
    if (const FrameData* shown = frameData()) {
        camera_ = cameraFor(document_.view(), *shown->request.state, camera_.size);
        showOverlays(*shown);
    }
    update();
    if (before != std::tuple(camera_.centre, camera_.scale, camera_.size, camera_.back))
        emit cameraMoved();
}

void Viewport::showOverlays(const FrameData& shown)
{
    const bool hasChanged = legend_.describe(shown.legend, fontMetrics());
    if (hasChanged)
        legendPanel_->setAccessibleName(legend_.inWords());
    if (shown.legend.empty())
        legendPanel_->hide();
    else if (hasChanged || !legendPanel_->isShownIn(*theme_))
        legendPanel_->showContents(legend_.contents(), *theme_);
    legendPanel_->move(legend_.placeIn(camera_, shown));

    if (scale_.measure(camera_, fontMetrics()) || !scalePanel_->isShownIn(*theme_))
        scalePanel_->showContents(scale_.contents(), *theme_);
    scalePanel_->move(scale_.placeIn(camera_));
}

void Viewport::zoomAbout(const Vec2& pixel, double factor)
{
    document_.setView(zoomed(document_.view(), document_.inForce().world, camera_, pixel, factor));
}

void Viewport::releaseCanvas()
{
    makeCurrent();
    canvas_.reset();
    doneCurrent();
}

} // namespace volery
