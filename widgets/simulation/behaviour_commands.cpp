#include "widgets/controls/command.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/document/goal.h"
#include "widgets/document/markers.h"
#include "widgets/scene/framing.h"
#include "widgets/simulation/simulation_commands.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace volery {

namespace {

constexpr int mostButtons = 4;
constexpr int mostKeys = 9;
constexpr int widestTitle = 150;

void addDropDown(const QList<QAction*>& choices, const Document& document, QToolBar& toolBar)
{
    auto* list = new QMenu(&toolBar);
    list->addActions(choices);
    QToolButton* button
        = addMenuButton(toolBar, *list, QMenu::tr("Choose one of the other behaviours"));
    button->setObjectName("other behaviours");
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    nowAndOn(document, &Document::behaviourChanged, button, [button, choices] {
        const auto current = std::ranges::find_if(choices, &QAction::isChecked);
        const bool holdsCurrent = current != choices.end();
        button->setText(holdsCurrent ? (*current)->iconText() : QMenu::tr("More"));
        setRole(*button, holdsCurrent ? "chosenList" : "list");
    });
}

/// `openedWith` is the behaviour that the scenario was opened with, and must outlive the edit.
void switchTo(const BehaviourSchema& behaviour, Document& document, const Playback& playback,
              const std::string& openedWith)
{
    if (document.inForce().behaviour == behaviour.name)
        return;
    // A scenario that was written for this behaviour without a goal is meant to have none.
    document.edit(SetValues{{{"behaviour", {behaviour.name}}}}, QMenu::tr("Switch Behaviour"), [&] {
        if (heeds(document, MarkerKind::Goal) && document.inForce().behaviour != openedWith)
            provideGoal(document, *playback.snapshot());
        // The flock may now spread on quite another scale, and out of a view of fixed width.
        const World& world = document.inForce().world;
        if (ViewSettings view = document.view();
            world.edges == Edges::Open && followsFlock(view, world)) {
            view.width.reset();
            document.setView(view);
        }
    });
}

} // namespace

void addBehaviourCommands(Document& document, const Playback& playback, QMenu& menu,
                          QToolBar& toolBar)
{
    const auto openedWith = std::make_shared<std::string>();
    QObject::connect(&document, &Document::opened, &menu,
                     [&document, openedWith] { *openedWith = document.setUp().behaviour; });
    QList<QAction*> choices;
    for (const BehaviourSchema& behaviour : document.schemas()) {
        const QString title = QString::fromStdString(behaviour.title);
        const int number = int(choices.size()) + 1;
        const Command command{plainEntry(title), QString::fromStdString(behaviour.description),
                              number <= mostKeys ? QKeySequence(Qt::Key_0 + number)
                                                 : QKeySequence()};
        QAction* choice = addChoice(menu, command, [&, openedWith] {
            switchTo(behaviour, document, playback, *openedWith);
        });
        choice->setIconText(
            plainEntry(toolBar.fontMetrics().elidedText(title, Qt::ElideRight, widestTitle)));
        nowAndOn(document, &Document::behaviourChanged, choice, [&, choice] {
            choice->setChecked(document.inForce().behaviour == behaviour.name);
        });
        choices << choice;
    }
    toolBar.addActions(choices.mid(0, mostButtons));
    if (choices.size() > mostButtons)
        addDropDown(choices.mid(mostButtons), document, toolBar);
}

} // namespace volery
