#pragma once

#include "widgets/window/main_window.h"

#include <QDir>
#include <QElapsedTimer>

#include <random>

class QFileDialog;

namespace volery {

/// Uses whatever is in front, at random: menus, keys, the picture, panels and dialogs. It writes
/// only into `folder`, and does not quit.
class Monkey : public QObject {
public:
    Monkey(MainWindow& window, const QString& folder, unsigned seed);

    /// Returns when it has made that many more actions, has closed all that it opened, and the run
    /// is paused and at rest. Fails if any one action takes too long.
    void play(int actions);

private:
    void startClock();
    void takeTurn();
    bool isRunReady();
    void act(QWidget& front);
    void leave(QWidget& front);
    void workWindow();
    void workDialog(QWidget& dialog);
    void answer(QFileDialog& dialog);
    void giveCommand(QWidget& window);
    void pressKey(QWidget& window);
    void pokeControl(QWidget& window);
    void dragOver(QWidget& widget);
    QPoint placeIn(const QWidget& widget);

    std::size_t below(std::size_t count) { return random_() % count; }

    template <typename List>
    auto oneOf(const List& list)
    {
        return list[below(std::size(list))];
    }

    MainWindow& window_;
    QDir folder_;
    std::mt19937 random_;
    bool isLoud_;
    QElapsedTimer sinceAction_;
    int left_ = 0;
    bool isDone_ = true;
    std::vector<const QWidget*> inUse_; ///< One for each action that has not returned.
};

} // namespace volery
