#pragma once

#include "volery/engine/state.h"

class QPainter;
class QRectF;

namespace volery {

struct SceneStyle;

/// A run's plots, side by side under the picture of a film. For one thread at a time.
class PlotBand {
public:
    /// `schemas` must outlive it. Throws InputError if a plot names what the run does not have.
    PlotBand(const Scenario& run, const Schemas& schemas);
    ~PlotBand();

    /// The state of each frame, in turn. A step that is not the latest means that the run went
    /// back.
    void add(const State& state);

    /// `area` is in the painter's logical pixels, and is filled with the theme's `window`.
    void paint(QPainter& painter, const QRectF& area, const SceneStyle& style);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace volery
