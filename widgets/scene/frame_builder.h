#pragma once

#include "widgets/scene/colouring.h"
#include "widgets/scene/field_image.h"
#include "widgets/scene/heat_map.h"
#include "widgets/scene/inspection.h"
#include "widgets/scene/tails.h"

namespace volery {

class Backdrop;
class Catalogue;

/// A state, and how it is to be shown.
struct FrameRequest {
    Snapshot state;
    TailHistory tailHistory;
    ViewSettings view;
    const SceneStyle* style = nullptr;
    Vec2 size;                            ///< Of the picture, in logical pixels.
    double pixelRatio = 1;                ///< Device pixels to a logical one.
    const Catalogue* catalogue = nullptr; ///< The state's. Without it, nothing is inspected.
    std::shared_ptr<const Occupancy> occupancy;
    std::shared_ptr<const Backdrop> backdrop; ///< The scenario's background picture.
};

/// The parts of a picture that are slow to work out. Any camera can show them, though a field's
/// image covers only what the request's own camera saw.
struct FrameData {
    FrameRequest request;
    std::shared_ptr<const Colouring> colouring;
    Tails tails;
    std::optional<FieldImage> field;
    HeatMap heatMap;
    std::shared_ptr<const Inspection> inspection; ///< Null unless the view asks for one.
    double agentOpacity = 1;
    bool agentsAreSpecks = false; ///< So as not to hide a field.
    std::vector<LegendEntry> legend;
};

/// Builds the frames of one state after another, keeping colours and scales steady between them. It
/// needs no OpenGL and changes no state, so any one thread may use it.
class FrameBuilder {
public:
    FrameData build(FrameRequest request);

private:
    void buildGround(FrameData& frameData);
    void buildAgents(FrameData& frameData);
    std::shared_ptr<const Colouring> colour(const FrameRequest& request);

    AgentColours colours_;
    FieldScale fieldScale_;
    Inspector inspector_;
    FrameRequest coloured_;
    std::shared_ptr<const Colouring> colouring_;
};

} // namespace volery
