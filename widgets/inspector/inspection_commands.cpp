#include "widgets/inspector/inspection_commands.h"

#include "widgets/controls/command.h"
#include "widgets/controls/file_dialog.h"
#include "widgets/controls/icons.h"
#include "widgets/document/background.h"
#include "widgets/document/document.h"
#include "widgets/scene/inspection.h"
#include "widgets/viewport/view_commands.h"
#include "widgets/viewport/viewport.h"

#include <QMenu>
#include <QToolBar>

namespace volery {

namespace {

void addOverlays(Document& document, QMenu& menu)
{
    addViewFlag(document, menu, &ViewSettings::showPerception,
                {QMenu::tr("&Perception"),
                 QMenu::tr("Show what each agent in view perceives, for up to %1 of them")
                     .arg(Inspection::mostInCrowd),
                 Qt::Key_D});
    addViewFlag(document, menu, &ViewSettings::showVectors,
                {QMenu::tr("Rule &Vectors"),
                 QMenu::tr("Show the rules that steer each agent in view, for up to %1 of them")
                     .arg(Inspection::mostInCrowd),
                 Qt::Key_V});
}

void addHeatMap(Document& document, Playback& playback, QMenu& menu)
{
    addViewFlag(document, menu, &ViewSettings::showOccupancy,
                {QMenu::tr("&Heat Map"),
                 QMenu::tr("Show where the flock spends its time, from now on"), Qt::Key_H});
    QAction* restart
        = addCommand(menu,
                     {QMenu::tr("&Restart Heat Map"),
                      QMenu::tr("Forget where the flock has been so far"), QMenu::tr("Shift+H")},
                     [&playback] { playback.restartOccupancy(); });
    restart->setEnabled(false);
    const auto follow = [restart, &document, &playback] {
        restart->setEnabled(document.view().showOccupancy);
        playback.countOccupancy(document.view().showOccupancy);
    };
    QObject::connect(&playback, &Playback::started, restart, follow);
    QObject::connect(&document, &Document::viewChanged, restart, [restart, &document, follow] {
        if (document.view().showOccupancy != restart->isEnabled())
            follow();
    });
}

void addBackground(Document& document, Viewport& viewport, QMenu& menu)
{
    addCommand(menu, {QMenu::tr("&Choose…"), QMenu::tr("Put a picture under the layout, to trace")},
               [&document, &viewport] {
                   choosePicture(*viewport.window(), QMenu::tr("Choose a background picture"),
                                 document.inForce().background.picture, document,
                                 [&document](const std::filesystem::path& file) {
                                     setBackground(document, file.string());
                                 });
               });
    QAction* remove
        = addCommand(menu, {QMenu::tr("&Remove"), QMenu::tr("Take the background picture away")},
                     [&document] { setBackground(document, {}); });
    nowAndOn(document, &Document::backgroundChanged, remove, [remove, &document] {
        remove->setEnabled(!document.inForce().background.picture.empty());
    });
}

} // namespace

void addInspectionCommands(Document& document, Playback& playback, Viewport& viewport, QMenu& menu,
                           QToolBar& toolBar)
{
    QMenu* overlays = menu.addMenu(icon("overlays"), QMenu::tr("O&verlays"));
    addOverlays(document, *overlays);
    overlays->addSeparator();
    addHeatMap(document, playback, *overlays);
    addMenuButton(toolBar, *overlays, QMenu::tr("Show perception, rule vectors or a heat map"));
    addBackground(document, viewport, *menu.addMenu(QMenu::tr("Bac&kground Picture")));
}

} // namespace volery
