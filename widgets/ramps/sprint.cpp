#include "widgets/ramps/sprint.h"

#include "widgets/document/document.h"

namespace volery {

namespace {

constexpr double fullSpeed = 0;

} // namespace

Sprint::Sprint(Document& document, Playback& playback)
    : document_(document)
{
    connect(&playback, &Playback::snapshotChanged, this, [this, &playback] {
        if (playback.snapshot()->step >= last_ || document_.inForce().ramps.empty())
            end();
    });
    connect(&document, &Document::opened, this, [this] { earlierSpeed_.reset(); });
    connect(&document, &Document::viewChanged, this, [this] {
        if (document_.view().speed != fullSpeed)
            earlierSpeed_.reset();
    });
}

void Sprint::runTo(std::int64_t step)
{
    last_ = step;
    earlierSpeed_ = usualSpeed();
    setSpeed(fullSpeed);
}

void Sprint::end()
{
    if (const std::optional<double> speed = std::exchange(earlierSpeed_, std::nullopt))
        setSpeed(*speed);
}

double Sprint::usualSpeed() const
{
    return earlierSpeed_.value_or(document_.view().speed);
}

void Sprint::setSpeed(double stepsPerSecond)
{
    ViewSettings view = document_.view();
    view.speed = stepsPerSecond;
    document_.setView(view);
}

} // namespace volery
