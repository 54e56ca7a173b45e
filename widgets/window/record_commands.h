#pragma once

#include <QObject>

class QMenu;
class QToolBar;

namespace volery {

class Document;
class Playback;
class Viewport;

/// The Record menu, and the commands that write a run out.
class RecordCommands : public QObject {
public:
    RecordCommands(Document& document, Playback& playback, Viewport& viewport, QMenu& menu,
                   QMenu& fileMenu, QToolBar& toolBar, QWidget& window);
};

} // namespace volery
