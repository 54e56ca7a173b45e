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

/// The part of them that switches the behaviour, from a menu, by number keys and on the toolbar,
/// where the first few have buttons and the rest share a drop-down.
void addBehaviourCommands(Document& document, const Playback& playback, QMenu& menu,
                          QToolBar& toolBar);

} // namespace volery
