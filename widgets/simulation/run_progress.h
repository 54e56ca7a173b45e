#pragma once

namespace volery {

class JobBoard;
class Playback;

/// While the run is held up by slow work, a card on `board` tells how that goes, and can cancel it.
void showRunProgress(Playback& playback, JobBoard& board);

} // namespace volery
