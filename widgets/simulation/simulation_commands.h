#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Document;
class JobBoard;
class Playback;

/// Play, step, reset, speed, the behaviours and the walls switch, in a menu and on the toolbar.
void addSimulationCommands(Document& document, Playback& playback, QMenu& menu, QToolBar& toolBar);

/// The part of them that switches the behaviour, from a menu, by number keys and on the toolbar,
/// where the first few have buttons and the rest share a drop-down.
void addBehaviourCommands(Document& document, const Playback& playback, QMenu& menu,
                          QToolBar& toolBar);

/// While the run is held up by slow work, a card on `board` tells how that goes, and can cancel it.
void showRunProgress(Playback& playback, JobBoard& board);

} // namespace volery
