#include "widgets/scene/depiction.h"

#include "widgets/scene/framing.h"
#include "widgets/scene/inspection.h"

#include <algorithm>

namespace volery {

namespace {

/// A few agents show who lays the trail, but a crowd would hide it.
double opacityOverField(int agents)
{
    constexpr double strongest = 0.75;
    constexpr double crowd = 1500;
    return std::clamp(2 * (1 - agents / crowd), 0.0, 1.0) * strongest;
}

} // namespace

Depictor::Depictor()
    : inspector_(std::make_unique<Inspector>())
{
}

Depictor::~Depictor() = default;

Depiction Depictor::depict(Subject subject)
{
    Depiction depiction{.subject = std::move(subject)};
    depictGround(depiction);
    depictAgents(depiction);
    depiction.inspection = inspector_->inspect(depiction.subject);
    if (depiction.inspection)
        std::ranges::copy(depiction.inspection->legend, std::back_inserter(depiction.legend));
    return depiction;
}

// The heat map takes a field's place, since the colours of both could not be told apart.
void Depictor::depictGround(Depiction& depiction)
{
    const Subject& subject = depiction.subject;
    const State& state = *subject.state;
    const ViewSettings& view = subject.view;
    const std::vector<const Field*> fields = fieldsShown(state, view);
    depiction.agentsAreSpecks = !fields.empty() && !view.showAgents;

    if (view.showOccupancy && (state.scenario->world.dimensions() == 2 || view.fromAbove)) {
        depiction.heatMap = heatMapOf(subject.occupancy.get(), *subject.style);
        depiction.legend = depiction.heatMap.legend;
    } else if (view.showOccupancy) {
        depiction.legend = {{LegendEntry::Kind::Note, "The heat map is seen from above"}};
    } else if (!fields.empty()) {
        const double top = view.fieldMaximum ? *view.fieldMaximum : fieldScale_.fit(fields);
        depiction.field
            = imageOf(fields, top, *state.scenario, cameraFor(view, state, subject.size),
                      subject.pixelRatio, *subject.style);
        depiction.legend = depiction.field->legend;
    }
}

void Depictor::depictAgents(Depiction& depiction)
{
    const Subject& subject = depiction.subject;
    const ViewSettings& view = subject.view;
    depiction.agentOpacity = depiction.agentsAreSpecks
                               ? opacityOverField(subject.state->agents.count)
                           : view.showAgents.value_or(true) ? 1
                                                            : 0;
    if (depiction.agentOpacity == 0)
        return;

    depiction.colouring = colour(subject);
    // The field's own legend names the groups.
    if (!depiction.field || view.colourBy != ColourBy::Group)
        std::ranges::copy(depiction.colouring->legend, std::back_inserter(depiction.legend));
    if (!depiction.agentsAreSpecks)
        depiction.tails = Tails(*subject.state, subject.track, view.tailSteps);
}

// Moving the camera over a paused flock should not look for its clusters again.
std::shared_ptr<const Colouring> Depictor::colour(const Subject& subject)
{
    if (subject.state != coloured_.state || subject.view.colourBy != coloured_.view.colourBy
        || subject.style != coloured_.style) {
        colouring_ = std::make_shared<const Colouring>(
            colourist_.colour(*subject.state, subject.view.colourBy, *subject.style));
        coloured_ = subject;
    }
    return colouring_;
}

} // namespace volery
