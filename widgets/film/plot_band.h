#pragma once

#include "volery/engine/state.h"
#include "volery/engine/workers.h"

#include <QFont>
#include <QImage>

namespace volery {

struct Theme;

/// A run's plots, side by side under the picture of a film. For one thread at a time.
class PlotBand {
public:
    struct Format {
        QSize size; ///< In the frame's pixels.
        double pixelRatio = 1;
        QFont font;
        const Theme* theme = nullptr;
    };

    /// `schemas` must outlive it. Throws InputError if a plot names what the run does not have.
    PlotBand(const Scenario& run, const Schemas& schemas, Format format);
    ~PlotBand();

    /// Each step, so that a switch of behaviour is marked where it happened and not at a frame.
    void observe(const State& state);

    /// The state of each frame, in turn. A step that is not the latest means that the run went
    /// back.
    void add(const State& state, const Workers& workers = Workers(1));

    /// It waits for the GUI thread, and may throw WorkInterrupted: see `runOnGuiThread`.
    QImage picture();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace volery
