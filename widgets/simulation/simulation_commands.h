#pragma once

#include <QObject>

class QMenu;
class QToolBar;

namespace volery {

class Document;
class Playback;

/// Play, step, reset, speed, the behaviours and the walls switch, in a menu and on the toolbar.
class SimulationCommands : public QObject {
public:
    SimulationCommands(Document& document, Playback& playback, QMenu& menu, QToolBar& toolBar);

private:
    void addTransport(QMenu& menu, QToolBar& toolBar);
    void addSpeeds(QMenu& menu, QToolBar& toolBar);
    void addWallsSwitch(QMenu& menu, QToolBar& toolBar);
    void setSpeed(double stepsPerSecond);
    void changeSpeed(bool faster);

    Document& document_;
    Playback& playback_;
};

} // namespace volery
