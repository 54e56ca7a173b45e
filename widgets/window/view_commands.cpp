#include "widgets/window/view_commands.h"

#include "widgets/document/document.h"
#include "widgets/look/icons.h"
#include "widgets/viewport/viewport.h"
#include "widgets/window/command.h"

#include <QMenu>
#include <QToolBar>

namespace volery {

namespace {

constexpr double zoomFactor = 1.5;

/// Keeps the tick of `action` true to `holds`.
void tickWhile(QAction* action, const Document& document, const std::function<bool()>& holds)
{
    const auto tick = [action, holds] { action->setChecked(holds()); };
    QObject::connect(&document, &Document::viewChanged, action, tick);
    QObject::connect(&document, &Document::changed, action, tick);
    tick();
}

void addColourings(Document& document, QMenu& menu)
{
    const auto add = [&](ColourBy by, const Command& command) {
        QAction* choice = addChoice(menu, command, [&document, by] {
            ViewSettings view = document.view();
            view.colourBy = by;
            document.setView(view);
        });
        tickWhile(choice, document, [&document, by] { return document.view().colourBy == by; });
    };
    add(ColourBy::Group, {QMenu::tr("&Group"), QMenu::tr("Colour agents by their group")});
    add(ColourBy::Heading, {QMenu::tr("&Heading"), QMenu::tr("Colour agents by where they head")});
    add(ColourBy::Speed, {QMenu::tr("&Speed"), QMenu::tr("Colour agents by their speed")});
    add(ColourBy::Age, {QMenu::tr("&Age"), QMenu::tr("Colour agents by their age")});
}

} // namespace

void addViewCommands(Document& document, Viewport& viewport, QMenu& menu, QToolBar& toolBar)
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

    QAction* follow
        = addToggle(menu,
                    {QMenu::tr("Follo&w Flock"), QMenu::tr("Keep the flock in the middle"),
                     QMenu::tr("Ctrl+F"), "follow"},
                    [&viewport](bool on) { viewport.setFollowing(on); });
    tickWhile(follow, document, [&viewport] { return viewport.isFollowing(); });
    toolBar.addAction(follow);

    menu.addSeparator();
    QMenu* colourings = menu.addMenu(icon("colour"), QMenu::tr("&Colour By"));
    addColourings(document, *colourings);
    addMenuButton(toolBar, *colourings, QMenu::tr("Choose what the agents' colours show"));
}

} // namespace volery
