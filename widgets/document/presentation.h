#pragma once

#include "volery/scenario/scenario.h"
#include "volery/session/history.h"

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

    enum class IfRefused { Tell, StaySilent };

    /// Refuses plots that name something that the scenario lacks. If finding that out is slow, the
    /// user may cancel it.
    History::Outcome setPlots(const std::vector<Plot>& plots,
                              IfRefused ifRefused = IfRefused::Tell);

    void noteOpened();
    void followRun();

private:
    void show(const ViewSettings& view);

    Document& document_;
    Playback& playback_;
    ViewSettings view_;
    ViewSettings runView_; ///< Of the last snapshot, to tell what the next one changes.
};

} // namespace volery
