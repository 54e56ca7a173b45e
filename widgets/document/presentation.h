#pragma once

#include "volery/base/error.h"
#include "volery/scenario/scenario.h"

namespace volery {

class Document;
class Playback;

/// How a document's run is shown: the view, the video settings and the plots. They are saved with
/// the set-up, but no step depends on them. None of these functions makes an undo step.
class Presentation {
public:
    Presentation(Document& document, Playback& playback);

    /// The set-up's view, with whatever the run's ramps and events have changed in it.
    const ViewSettings& view() const { return view_; }
    void setView(const ViewSettings& view);

    void setVideo(const VideoSettings& video);

    /// Refuses plots that name something that the scenario lacks.
    bool setPlots(const std::vector<Plot>& plots);

    /// For undo. It says nothing if they no longer fit, and the present plots then stay.
    void restorePlots(const std::vector<Plot>& plots) { tryPlots(plots); }

    void noteOpened();
    void followRun();

private:
    std::optional<InputError> tryPlots(const std::vector<Plot>& plots);
    void show(const ViewSettings& view);

    Document& document_;
    Playback& playback_;
    ViewSettings view_;
    ViewSettings runView_; ///< Of the last snapshot, to tell what the next one changes.
};

} // namespace volery
