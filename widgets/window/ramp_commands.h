#pragma once

#include <QObject>

class QMenu;

namespace volery {

class Document;
class Playback;

/// Opens the ramp editor.
class RampCommands : public QObject {
public:
    RampCommands(Document& document, Playback& playback, QMenu& menu, QWidget& window);
};

} // namespace volery
