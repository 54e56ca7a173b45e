#pragma once

#include <QObject>

class QMenu;

namespace volery {

class Document;
class Playback;
class PlotStrip;

/// The Plots menu.
class PlotCommands : public QObject {
public:
    PlotCommands(Document& document, Playback& playback, PlotStrip& plots, QMenu& menu,
                 QWidget& window);
};

} // namespace volery
