#pragma once

class QMenu;
class QToolBar;

namespace volery {

class Document;
class Playback;
class Viewport;

/// The View menu's overlays: perception, rule vectors, occupancy and the background picture.
void addInspectionCommands(Document& document, Playback& playback, Viewport& viewport, QMenu& menu,
                           QToolBar& toolBar);

} // namespace volery
