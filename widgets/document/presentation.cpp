#include "widgets/document/presentation.h"

#include "volery/base/error.h"
#include "volery/plots/plot_plan.h"
#include "volery/scenario/difference.h"
#include "widgets/controls/modal_work.h"
#include "widgets/document/document.h"

#include <QApplication>

namespace volery {

Presentation::Presentation(Document& document, Playback& playback)
    : document_(document)
    , playback_(playback)
{
    playback.setSpeed(view_.speed);
}

void Presentation::setView(const ViewSettings& view)
{
    document_.session().setPresentation([&](Scenario& setUp) { setUp.view = view; });
    show(view);
}

void Presentation::setVideo(const VideoSettings& video)
{
    document_.session().setPresentation([&](Scenario& setUp) { setUp.video = video; });
    emit document_.setUpChanged();
}

History::Outcome Presentation::setPlots(const std::vector<Plot>& plots, IfRefused ifRefused)
{
    Scenario planned = document_.setUp();
    planned.plots = plots;
    try {
        if (document_.session().isOpening())
            throw InputError("Another scenario is being opened.");
        // Plots that name groups or zones are planned by playing all events through.
        PlotPlan plan;
        if (!workModally(QApplication::activeWindow(), QObject::tr("Plots"),
                         [&] { plan = PlotPlan(planned, document_.schemas()); }))
            return History::Outcome::Cancelled;
        playback_.setPlotPlan(plan);
    } catch (const InputError& error) {
        if (ifRefused == IfRefused::Tell)
            emit document_.refused(error.what());
        return History::Outcome::Impossible;
    }
    document_.session().setPresentation([&](Scenario& setUp) { setUp.plots = planned.plots; });
    emit document_.setUpChanged();
    return History::Outcome::Made;
}

void Presentation::noteOpened()
{
    runView_ = document_.setUp().view;
    show(runView_);
}

void Presentation::followRun()
{
    const ViewSettings& after = playback_.snapshot()->scenario->view;
    show(followedView(view_, std::exchange(runView_, after), after));
}

void Presentation::show(const ViewSettings& view)
{
    if (view == view_)
        return;
    view_ = view;
    playback_.setSpeed(view.speed);
    playback_.setTailSteps(view.tailSteps);
    emit document_.viewChanged();
}

} // namespace volery
