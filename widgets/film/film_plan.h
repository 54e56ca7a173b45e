#pragma once

#include "volery/run/occupancy.h"
#include "volery/run/tail_recorder.h"
#include "widgets/film/offscreen_context.h"

namespace volery {

/// What a film or a still is of, and how it looks.
struct FilmPlan {
    /// Its `video` gives the size, rate, theme and caption, and says whether there are overlays and
    /// `plots`. The file carries it, to be traced by.
    Scenario run;

    /// Default: that of the first state. Either way, the run's later ramps and events change it.
    std::optional<ViewSettings> view;

    /// Pixels of the frame to one of the window's. The default makes large frames differ in nothing
    /// but sharpness.
    std::optional<double> pixelRatio;

    /// The tails and heat map so far, where the film begins in mid-run without a lead-in.
    TailHistory tailHistory;
    std::shared_ptr<const Occupancy> occupancy;

    /// For where EGL gives no OpenGL. Default: `spareSurface()`, on the thread that makes the film.
    SpareSurface spare;

    /// The frame of this step already shows the caption that the step's events set.
    std::optional<std::int64_t> resumedAt;
};

} // namespace volery
