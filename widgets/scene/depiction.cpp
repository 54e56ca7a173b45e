#include "widgets/scene/depiction.h"

#include "widgets/scene/framing.h"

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

Depiction Depictor::depict(Subject subject)
{
    Depiction depiction{.subject = std::move(subject)};
    const auto& [state, track, view, style, size, pixelRatio] = depiction.subject;

    if (const std::vector<const Field*> fields = fieldsShown(*state, view); !fields.empty()) {
        const double top = view.fieldMaximum ? *view.fieldMaximum : fieldScale_.fit(fields);
        depiction.field = imageOf(fields, top, *state->scenario, cameraFor(view, *state, size),
                                  pixelRatio, *style);
        depiction.legend = depiction.field->legend;
    }

    depiction.agentsAreSpecks = depiction.field && !view.showAgents;
    depiction.agentOpacity = depiction.agentsAreSpecks      ? opacityOverField(state->agents.count)
                           : view.showAgents.value_or(true) ? 1
                                                            : 0;
    if (depiction.agentOpacity == 0)
        return depiction;

    depiction.colouring = colour(depiction.subject);
    // The field's own legend names the groups.
    if (!depiction.field || view.colourBy != ColourBy::Group)
        std::ranges::copy(depiction.colouring->legend, std::back_inserter(depiction.legend));
    if (!depiction.agentsAreSpecks)
        depiction.tails = Tails(*state, track, view.tailSteps);
    return depiction;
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
