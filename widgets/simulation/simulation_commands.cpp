#include "widgets/simulation/simulation_commands.h"

#include "widgets/controls/command.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/job_board.h"
#include "widgets/controls/job_card.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"

#include <QMenu>
#include <QPointer>
#include <QToolBar>
#include <QToolButton>

namespace volery {

namespace {

constexpr double unlimited = 0;
constexpr std::array<double, 9> speeds{1, 5, 15, 30, 60, 120, 300, 1000, unlimited};

QString speedText(double speed)
{
    if (speed == unlimited)
        return QObject::tr("Unlimited");
    return speed == 1 ? QObject::tr("1 step/s")
                      : QObject::tr("%1 steps/s").arg(numberText(speed, 3));
}

Command playCommand(bool playing)
{
    if (playing)
        return {QObject::tr("&Pause"), QObject::tr("Pause the run"), Qt::Key_Space, "pause"};
    return {QObject::tr("&Play"), QObject::tr("Let the run go on"), Qt::Key_Space, "play"};
}

void setSpeed(Document& document, Playback& playback, double stepsPerSecond)
{
    ViewSettings view = document.view();
    view.speed = stepsPerSecond;
    document.setView(view);
    playback.sprintTo(std::nullopt);
}

void changeSpeed(Document& document, Playback& playback, bool faster)
{
    const auto pace = [](double speed) { return speed == unlimited ? qInf() : speed; };
    const double now = pace(document.view().speed);
    if (faster) {
        if (const auto next = std::ranges::upper_bound(speeds, now, {}, pace); next != speeds.end())
            setSpeed(document, playback, *next);
    } else if (const auto same = std::ranges::lower_bound(speeds, now, {}, pace);
               same != speeds.begin()) {
        setSpeed(document, playback, *std::prev(same));
    }
}

void addTransport(Document& document, Playback& playback, QMenu& menu, QToolBar& toolBar)
{
    QAction* play = addCommand(menu, playCommand(playback.isPlaying()),
                               [&] { playback.setPlaying(!playback.isPlaying()); });
    play->setAutoRepeat(false);
    QObject::connect(&playback, &Playback::playingChanged, play,
                     [play](bool playing) { describe(*play, playCommand(playing)); });
    toolBar.addAction(play);
    toolBar.addAction(addCommand(
        menu, {QMenu::tr("S&tep"), QMenu::tr("Pause and make one step"), Qt::Key_Period, "step"},
        [&] { playback.step(); }));
    toolBar.addAction(
        addCommand(menu,
                   {QMenu::tr("&Reset"), QMenu::tr("Start again from the set-up as it now stands"),
                    QMenu::tr("Ctrl+R"), "reset"},
                   [&] { document.reset(); }));
}

void addSpeeds(Document& document, Playback& playback, QMenu& menu, QToolBar& toolBar)
{
    QMenu* list = menu.addMenu(icon("speed"), QMenu::tr("&Speed"));
    for (const double speed : speeds) {
        const QString help = speed == unlimited
                               ? QMenu::tr("Run as fast as this computer can")
                               : QMenu::tr("Run at up to %1").arg(speedText(speed));
        QAction* choice = addChoice(*list, {speedText(speed), help},
                                    [&, speed] { setSpeed(document, playback, speed); });
        choice->setData(speed);
    }
    list->addSeparator();
    addCommand(*list,
               {QMenu::tr("&Slower"), QMenu::tr("Run at the next speed down"), Qt::Key_BracketLeft},
               [&] { changeSpeed(document, playback, false); });
    addCommand(*list,
               {QMenu::tr("&Faster"), QMenu::tr("Run at the next speed up"), Qt::Key_BracketRight},
               [&] { changeSpeed(document, playback, true); });

    QToolButton* button = addMenuButton(toolBar, *list, QMenu::tr("Choose the speed  ([ and ])"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const auto showSpeed = [&, list, button] {
        const double speed = playback.isSprinting() ? unlimited : document.view().speed;
        button->setText(speedText(speed));
        for (QAction* choice : list->actions())
            choice->setChecked(choice->data() == QVariant(speed));
    };
    QObject::connect(&document, &Document::viewChanged, list, showSpeed);
    QObject::connect(&playback, &Playback::sprintChanged, list, showSpeed);
    showSpeed();
}

void addWallsSwitch(Document& document, QMenu& menu, QToolBar& toolBar)
{
    QAction* walls = addToggle(
        menu, {QMenu::tr("&Walls"), QMenu::tr("Switch all walls on or off"), Qt::Key_W, "walls"},
        [&](bool on) { document.set("walls.enabled", {on}, QMenu::tr("Switch Walls")); });
    nowAndOn(document, &Document::wallSettingsChanged, walls,
             [&, walls] { walls->setChecked(document.inForce().wallSettings.enabled); });
    toolBar.addAction(walls);
}

} // namespace

void addSimulationCommands(Document& document, Playback& playback, QMenu& menu, QToolBar& toolBar)
{
    addTransport(document, playback, menu, toolBar);
    addSpeeds(document, playback, menu, toolBar);
    menu.addSeparator();
    toolBar.addSeparator();
    addBehaviourCommands(document, playback, menu, toolBar);
    menu.addSeparator();
    toolBar.addSeparator();
    addWallsSwitch(document, menu, toolBar);
}

void showRunProgress(Playback& playback, JobBoard& board)
{
    const auto follow = [&playback, &board, card = QPointer<JobCard>()]() mutable {
        const std::optional<LiveRunner::Progress>& progress = playback.progress();
        if (!progress) {
            delete card;
            return;
        }
        if (!card) {
            card = board.addCard();
            card->setButton(QObject::tr("Cancel"), QObject::tr("Give it up, and pause the run"));
            QObject::connect(card, &JobCard::pressed, &playback, &Playback::interrupt);
        }
        card->showProgress(QString::fromStdString(progress->task) + "…", progress->share);
    };
    QObject::connect(&playback, &Playback::progressChanged, &board, follow);
}

} // namespace volery
