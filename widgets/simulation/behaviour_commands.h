#pragma once

#include <QObject>

#include <string>

class QAction;
class QMenu;
class QToolBar;

namespace volery {

class Document;
class Playback;
struct BehaviourSchema;

/// Switches the behaviour, from a menu, by number keys and on the toolbar, where the first few have
/// buttons and the rest share a drop-down.
class BehaviourCommands : public QObject {
public:
    BehaviourCommands(Document& document, const Playback& playback, QMenu& menu, QToolBar& toolBar);

private:
    QAction* addBehaviour(const BehaviourSchema& behaviour, int number, QMenu& menu);
    void addDropDown(const QList<QAction*>& choices, QToolBar& toolBar);
    void switchTo(const BehaviourSchema& behaviour);

    Document& document_;
    const Playback& playback_;
    std::string openedWith_;
};

} // namespace volery
