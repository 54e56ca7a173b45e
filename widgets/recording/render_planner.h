#pragma once

#include "volery/run/checkpoint.h"
#include "widgets/film/film_plan.h"

#include <functional>

namespace volery {

class Document;
class Playback;
class Viewport;
struct RecordSettings;

/// A state to replay from, and how the steps from it on are to look.
struct ReplayStart {
    Checkpoint checkpoint;
    FilmPlan plan;
    std::int64_t leadInFrom = 0; ///< Tails and the heat map begin here.
};

/// Plans films and stills so that they show what the window does.
struct RenderPlanner {
    Document& document;
    Playback& playback;
    const Viewport& viewport;
    SpareSurface spare;

    /// Of the present step, with its tails and heat map. `run` is a fetched one.
    FilmPlan planNow(Scenario run, const RecordSettings& settings) const;

    /// Calls `take` some time later, with what it takes to film from `step` on.
    void prepare(std::int64_t step, const RecordSettings& settings,
                 std::function<void(ReplayStart)> take) const;
};

} // namespace volery
