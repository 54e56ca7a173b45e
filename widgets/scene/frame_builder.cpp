#include "widgets/scene/frame_builder.h"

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

FrameData FrameBuilder::build(FrameRequest request)
{
    FrameData frameData{.request = std::move(request)};
    buildGround(frameData);
    buildAgents(frameData);
    frameData.inspection = inspector_.inspect(frameData.request);
    if (frameData.inspection)
        std::ranges::copy(frameData.inspection->legend, std::back_inserter(frameData.legend));
    return frameData;
}

// The heat map takes a field's place, since the colours of both could not be told apart.
void FrameBuilder::buildGround(FrameData& frameData)
{
    const FrameRequest& request = frameData.request;
    const State& state = *request.state;
    const ViewSettings& view = request.view;
    const std::vector<const Field*> fields = fieldsShown(state, view);
    frameData.agentsAreSpecks = !fields.empty() && !view.showAgents;

    if (view.showOccupancy && (state.scenario->world.dimensions() == 2 || view.fromAbove)) {
        frameData.heatMap = heatMapOf(request.occupancy.get(), *request.style);
        frameData.legend = frameData.heatMap.legend;
    } else if (view.showOccupancy) {
        frameData.legend = {{LegendEntry::Kind::Note, "The heat map is seen from above"}};
    } else if (!fields.empty()) {
        const double top = view.fieldMaximum ? *view.fieldMaximum : fieldScale_.fit(fields);
        frameData.field
            = imageOf(fields, top, *state.scenario, cameraFor(view, state, request.size),
                      request.pixelRatio, *request.style);
        frameData.legend = frameData.field->legend;
    }
}

void FrameBuilder::buildAgents(FrameData& frameData)
{
    const FrameRequest& request = frameData.request;
    const ViewSettings& view = request.view;
    frameData.agentOpacity = frameData.agentsAreSpecks
                               ? opacityOverField(request.state->agents.count)
                           : view.showAgents.value_or(true) ? 1
                                                            : 0;
    if (frameData.agentOpacity == 0)
        return;

    frameData.colouring = colour(request);
    // The field's own legend names the groups.
    if (!frameData.field || view.colourBy != ColourBy::Group)
        std::ranges::copy(frameData.colouring->legend, std::back_inserter(frameData.legend));
    if (!frameData.agentsAreSpecks)
        frameData.tails = Tails(*request.state, request.tailHistory, view.tailSteps);
}

// Moving the camera over a paused flock should not look for its clusters again.
std::shared_ptr<const Colouring> FrameBuilder::colour(const FrameRequest& request)
{
    if (request.state != coloured_.state || request.view.colourBy != coloured_.view.colourBy
        || request.style != coloured_.style) {
        colouring_ = std::make_shared<const Colouring>(
            colours_.colour(*request.state, request.view.colourBy, *request.style));
        coloured_ = request;
    }
    return colouring_;
}

} // namespace volery
