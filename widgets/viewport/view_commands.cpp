#include "widgets/viewport/view_commands.h"

#include "widgets/controls/command.h"
#include "widgets/controls/icons.h"
#include "widgets/document/document.h"
#include "widgets/scene/frame_builder.h"
#include "widgets/viewport/viewport.h"

#include <QMenu>
#include <QToolBar>

namespace volery {

namespace {

constexpr double zoomFactor = 1.5;
constexpr std::int64_t usualTail = 30;

/// Calls `update` now, and whenever the view or the world changes.
void keepUpdated(QAction* action, const Document& document, const std::function<void()>& update)
{
    QObject::connect(&document, &Document::viewChanged, action, update);
    QObject::connect(&document, &Document::worldChanged, action, update);
    update();
}

/// Keeps the tick of `action` true to `holds`.
void tickWhile(QAction* action, const Document& document, const std::function<bool()>& holds)
{
    keepUpdated(action, document, [action, holds] { action->setChecked(holds()); });
}

template <typename T>
void set(Document& document, T ViewSettings::*setting, const std::type_identity_t<T>& value)
{
    ViewSettings view = document.view();
    view.*setting = value;
    document.setView(view);
}

/// A choice that gives one of the view's settings this value.
template <typename T>
void addValue(Document& document, QMenu& menu, T ViewSettings::*setting,
              const std::type_identity_t<T>& value, const Command& command)
{
    tickWhile(addChoice(menu, command, [=, &document] { set(document, setting, value); }), document,
              [=, &document] { return document.view().*setting == value; });
}

void addZooming(Viewport& viewport, QMenu& menu, QToolBar& toolBar)
{
    QAction* zoomIn = addCommand(
        menu, {QMenu::tr("Zoom &In"), QMenu::tr("Look more closely"), QKeySequence::ZoomIn},
        [&viewport] { viewport.zoom(zoomFactor); });
    // On many keyboards the plus needs Shift, and people leave it out.
    zoomIn->setShortcuts({zoomIn->shortcut(), QKeySequence(Qt::CTRL | Qt::Key_Equal)});
    addCommand(menu, {QMenu::tr("Zoom &Out"), QMenu::tr("See more"), QKeySequence::ZoomOut},
               [&viewport] { viewport.zoom(1 / zoomFactor); });
    toolBar.addAction(addCommand(
        menu, {QMenu::tr("&Fit World"), QMenu::tr("Show the whole world"), Qt::Key_Home, "fit"},
        [&viewport] { viewport.fit(); }));
}

void addCameraModes(Document& document, Viewport& viewport, QMenu& menu, QToolBar& toolBar)
{
    QAction* flock
        = addToggle(menu,
                    {QMenu::tr("Follo&w Flock"), QMenu::tr("Keep the flock in the middle"),
                     QMenu::tr("Ctrl+F"), "follow"},
                    [&viewport](bool on) { viewport.followFlock(on); });
    tickWhile(flock, document, [&viewport] { return viewport.isFollowingFlock(); });
    toolBar.addAction(flock);

    QAction* agent = addToggle(menu,
                               {QMenu::tr("Follow A&gent"),
                                QMenu::tr("Keep the agent that you have clicked on in the middle"),
                                QMenu::tr("Ctrl+Shift+F")},
                               [&viewport](bool on) { viewport.followPicked(on); });
    keepUpdated(agent, document, [agent, &document, &viewport] {
        agent->setEnabled(viewport.picked().has_value());
        agent->setChecked(document.view().followAgent.has_value());
    });

    QAction* above = addViewFlag(document, menu, &ViewSettings::fromAbove,
                                 {QMenu::tr("From A&bove"),
                                  QMenu::tr("Look straight down on a 3D world, as on a plan"),
                                  Qt::Key_Z, "above"});
    keepUpdated(above, document, [above, &document] {
        above->setEnabled(document.inForce().world.dimensions() == 3);
    });
    toolBar.addAction(above);
}

void addColourings(Document& document, QMenu& menu)
{
    const auto add = [&](ColourBy by, const char* text, const char* help) {
        addValue(document, menu, &ViewSettings::colourBy, by, {QMenu::tr(text), QMenu::tr(help)});
    };
    add(ColourBy::Group, "&Group", "Colour agents by their group");
    add(ColourBy::Heading, "&Heading", "Colour agents by where they head");
    add(ColourBy::Speed, "&Speed", "Colour agents by their speed");
    add(ColourBy::Age, "&Age", "Colour agents by their age");
    add(ColourBy::Cluster, "&Cluster", "Give each set of linked agents a colour of its own");
    add(ColourBy::Neighbours, "&Neighbours",
        "Colour agents by how many others are within the link distance");
}

void addTails(Document& document, QMenu& menu, QToolBar& toolBar)
{
    constexpr auto setting = &ViewSettings::tailSteps;
    QAction* tails = addToggle(
        menu,
        {QMenu::tr("Tail&s"), QMenu::tr("Show the way that each agent came"), Qt::Key_T, "tails"},
        [&document, last = usualTail](bool on) mutable {
            last = on ? last : document.view().tailSteps;
            set(document, setting, on ? last : 0);
        });
    tickWhile(tails, document, [&document] { return document.view().tailSteps > 0; });
    toolBar.addAction(tails);

    QMenu* lengths = menu.addMenu(QMenu::tr("Tail Le&ngth"));
    for (const int steps : {10, 30, 100, 300, 1000})
        addValue(document, *lengths, setting, steps,
                 {QMenu::tr("%1 steps").arg(steps),
                  QMenu::tr("Show where agents were in the last %1 steps").arg(steps)});
}

void addAgents(Document& document, QMenu& menu)
{
    const auto add = [&](std::optional<bool> shown, const char* text, const char* help) {
        addValue(document, menu, &ViewSettings::showAgents, shown,
                 {QMenu::tr(text), QMenu::tr(help)});
    };
    add(std::nullopt, "&Automatic",
        "Over a field, show a few agents as dots and a crowd not at all");
    add(true, "&Shown", "Draw agents in full, over a field too");
    add(false, "&Hidden", "Draw no agents");
    menu.addSeparator();

    constexpr double growth = 1.25;
    const auto resize = [&document](double factor) {
        set(document, &ViewSettings::agentSize,
            std::clamp(document.view().agentSize * factor, 0.1, 10.0));
    };
    addCommand(menu, {QMenu::tr("&Larger"), QMenu::tr("Draw agents larger"), Qt::Key_BraceRight},
               [=] { resize(growth); });
    addCommand(menu, {QMenu::tr("S&maller"), QMenu::tr("Draw agents smaller"), Qt::Key_BraceLeft},
               [=] { resize(1 / growth); });
}

void addFields(Document& document, const Viewport& viewport, QMenu& menu)
{
    addViewFlag(
        document, menu, &ViewSettings::showFields,
        {QMenu::tr("&Show Field"), QMenu::tr("Show the behaviour's field, such as a trail")});
    QAction* hold = addToggle(
        menu,
        {QMenu::tr("&Hold Scale"),
         QMenu::tr("Keep the field's colour scale as it is now, to compare pictures")},
        [&document, &viewport](bool on) {
            const FrameData* shown = viewport.frameData();
            set(document, &ViewSettings::fieldMaximum,
                on && shown && shown->field ? std::optional(shown->field->legend.front().high)
                                            : std::nullopt);
        });
    tickWhile(hold, document, [&document] { return document.view().fieldMaximum.has_value(); });
    QObject::connect(&menu, &QMenu::aboutToShow, hold, [hold, &viewport] {
        hold->setEnabled(hold->isChecked()
                         || (viewport.frameData() && viewport.frameData()->field));
    });
}

} // namespace

QAction* addViewFlag(Document& document, QMenu& menu, bool ViewSettings::*setting,
                     const Command& command)
{
    QAction* flag
        = addToggle(menu, command, [=, &document](bool on) { set(document, setting, on); });
    tickWhile(flag, document, [=, &document] { return document.view().*setting; });
    return flag;
}

void addViewCommands(Document& document, Viewport& viewport, QMenu& menu, QToolBar& toolBar)
{
    addZooming(viewport, menu, toolBar);
    addCameraModes(document, viewport, menu, toolBar);
    menu.addSeparator();
    QMenu* colourings = menu.addMenu(icon("colour"), QMenu::tr("&Colour By"));
    addColourings(document, *colourings);
    addMenuButton(toolBar, *colourings, QMenu::tr("Choose what the agents' colours show"));
    addTails(document, menu, toolBar);
    addAgents(document, *menu.addMenu(QMenu::tr("&Agents")));
    addFields(document, viewport, *menu.addMenu(QMenu::tr("Fi&eld")));
}

} // namespace volery
