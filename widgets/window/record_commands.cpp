#include "widgets/window/record_commands.h"

#include <QMenu>

namespace volery {

RecordCommands::RecordCommands(Document& /*document*/, Playback& /*playback*/,
                               Viewport& /*viewport*/, QMenu& /*menu*/, QMenu& /*fileMenu*/,
                               QToolBar& /*toolBar*/, QWidget& window)
    : QObject(&window)
{
}

} // namespace volery
