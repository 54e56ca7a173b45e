#include "widgets/window/plot_commands.h"

#include <QMenu>

namespace volery {

PlotCommands::PlotCommands(Document& /*document*/, Playback& /*playback*/, PlotStrip& /*plots*/,
                           QMenu& /*menu*/, QWidget& window)
    : QObject(&window)
{
}

} // namespace volery
