#include "widgets/simulation/behaviour_commands.h"

#include "widgets/controls/command.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/document/goal.h"
#include "widgets/document/markers.h"
#include "widgets/scene/framing.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace volery {

namespace {

constexpr int mostButtons = 4;
constexpr int mostKeys = 9;
constexpr int widestTitle = 150;

} // namespace

BehaviourCommands::BehaviourCommands(Document& document, const Playback& playback, QMenu& menu,
                                     QToolBar& toolBar)
    : QObject(&menu)
    , document_(document)
    , playback_(playback)
{
    QList<QAction*> choices;
    for (const BehaviourSchema& behaviour : document.schemas()) {
        choices << addBehaviour(behaviour, int(choices.size()) + 1, menu);
        choices.back()->setIconText(plainEntry(toolBar.fontMetrics().elidedText(
            QString::fromStdString(behaviour.title), Qt::ElideRight, widestTitle)));
    }
    toolBar.addActions(choices.mid(0, mostButtons));
    if (choices.size() > mostButtons)
        addDropDown(choices.mid(mostButtons), toolBar);
    connect(&document, &Document::opened, this,
            [this] { openedWith_ = document_.setUp().behaviour; });
}

QAction* BehaviourCommands::addBehaviour(const BehaviourSchema& behaviour, int number, QMenu& menu)
{
    const Command command{plainEntry(QString::fromStdString(behaviour.title)),
                          QString::fromStdString(behaviour.description),
                          number <= mostKeys ? QKeySequence(Qt::Key_0 + number) : QKeySequence()};
    QAction* choice = addChoice(menu, command, [this, &behaviour] { switchTo(behaviour); });
    const auto tick = [this, choice, &behaviour] {
        choice->setChecked(document_.inForce().behaviour == behaviour.name);
    };
    connect(&document_, &Document::behaviourChanged, choice, tick);
    tick();
    return choice;
}

void BehaviourCommands::addDropDown(const QList<QAction*>& choices, QToolBar& toolBar)
{
    auto* list = new QMenu(&toolBar);
    list->addActions(choices);
    QToolButton* button = addMenuButton(toolBar, *list, tr("Choose one of the other behaviours"));
    button->setObjectName("other behaviours");
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    const auto showChoice = [button, choices] {
        const auto current = std::ranges::find_if(choices, &QAction::isChecked);
        const bool holdsCurrent = current != choices.end();
        button->setText(holdsCurrent ? (*current)->iconText() : tr("More"));
        setRole(*button, holdsCurrent ? "chosenList" : "list");
    };
    connect(&document_, &Document::behaviourChanged, button, showChoice);
    showChoice();
}

void BehaviourCommands::switchTo(const BehaviourSchema& behaviour)
{
    if (document_.inForce().behaviour == behaviour.name)
        return;
    // A scenario that was written for this behaviour without a goal is meant to have none.
    document_.edit(SetValues{{{"behaviour", {behaviour.name}}}}, tr("Switch Behaviour"), [this] {
        if (heeds(document_, MarkerKind::Goal) && document_.inForce().behaviour != openedWith_)
            provideGoal(document_, *playback_.snapshot());
        // The flock may now spread on quite another scale, and out of a view of fixed width.
        const World& world = document_.inForce().world;
        if (ViewSettings view = document_.view();
            world.edges == Edges::Open && followsFlock(view, world)) {
            view.width.reset();
            document_.setView(view);
        }
    });
}

} // namespace volery
