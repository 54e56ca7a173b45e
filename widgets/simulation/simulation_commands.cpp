#include "widgets/simulation/simulation_commands.h"

#include "widgets/controls/command.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"

#include <QMenu>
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

} // namespace

SimulationCommands::SimulationCommands(Document& document, Playback& playback, QMenu& menu,
                                       QToolBar& toolBar)
    : QObject(&menu)
    , document_(document)
    , playback_(playback)
{
    addTransport(menu, toolBar);
    addSpeeds(menu, toolBar);
    menu.addSeparator();
    toolBar.addSeparator();
    addBehaviourCommands(document, playback, menu, toolBar);
    menu.addSeparator();
    toolBar.addSeparator();
    addWallsSwitch(menu, toolBar);
}

void SimulationCommands::addTransport(QMenu& menu, QToolBar& toolBar)
{
    QAction* play = addCommand(menu, playCommand(playback_.isPlaying()),
                               [this] { playback_.setPlaying(!playback_.isPlaying()); });
    play->setAutoRepeat(false);
    connect(&playback_, &Playback::playingChanged, play,
            [play](bool playing) { describe(*play, playCommand(playing)); });
    toolBar.addAction(play);
    toolBar.addAction(
        addCommand(menu, {tr("S&tep"), tr("Pause and make one step"), Qt::Key_Period, "step"},
                   [this] { playback_.step(); }));
    toolBar.addAction(addCommand(
        menu,
        {tr("&Reset"), tr("Start again from the set-up as it now stands"), tr("Ctrl+R"), "reset"},
        [this] { document_.reset(); }));
}

void SimulationCommands::addSpeeds(QMenu& menu, QToolBar& toolBar)
{
    QMenu* list = menu.addMenu(icon("speed"), tr("&Speed"));
    for (const double speed : speeds) {
        const QString help = speed == unlimited ? tr("Run as fast as this computer can")
                                                : tr("Run at up to %1").arg(speedText(speed));
        QAction* choice
            = addChoice(*list, {speedText(speed), help}, [this, speed] { setSpeed(speed); });
        choice->setData(speed);
    }
    list->addSeparator();
    addCommand(*list, {tr("&Slower"), tr("Run at the next speed down"), Qt::Key_BracketLeft},
               [this] { changeSpeed(false); });
    addCommand(*list, {tr("&Faster"), tr("Run at the next speed up"), Qt::Key_BracketRight},
               [this] { changeSpeed(true); });

    QToolButton* button = addMenuButton(toolBar, *list, tr("Choose the speed  ([ and ])"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const auto showSpeed = [this, list, button] {
        const double speed = playback_.isSprinting() ? unlimited : document_.view().speed;
        button->setText(speedText(speed));
        for (QAction* choice : list->actions())
            choice->setChecked(choice->data() == QVariant(speed));
    };
    connect(&document_, &Document::viewChanged, this, showSpeed);
    connect(&playback_, &Playback::sprintChanged, this, showSpeed);
    showSpeed();
}

void SimulationCommands::addWallsSwitch(QMenu& menu, QToolBar& toolBar)
{
    QAction* walls
        = addToggle(menu, {tr("&Walls"), tr("Switch all walls on or off"), Qt::Key_W, "walls"},
                    [this](bool on) { document_.set("walls.enabled", {on}, tr("Switch Walls")); });
    nowAndOn(document_, &Document::wallSettingsChanged, walls,
             [this, walls] { walls->setChecked(document_.inForce().wallSettings.enabled); });
    toolBar.addAction(walls);
}

void SimulationCommands::setSpeed(double stepsPerSecond)
{
    ViewSettings view = document_.view();
    view.speed = stepsPerSecond;
    document_.setView(view);
    playback_.sprintTo(std::nullopt);
}

void SimulationCommands::changeSpeed(bool faster)
{
    const auto pace = [](double speed) { return speed == unlimited ? qInf() : speed; };
    const double now = pace(document_.view().speed);
    if (faster) {
        if (const auto next = std::ranges::upper_bound(speeds, now, {}, pace); next != speeds.end())
            setSpeed(*next);
    } else if (const auto same = std::ranges::lower_bound(speeds, now, {}, pace);
               same != speeds.begin()) {
        setSpeed(*std::prev(same));
    }
}

} // namespace volery
