#include "widgets/window/ramp_commands.h"

#include <QMenu>

namespace volery {

RampCommands::RampCommands(Document& /*document*/, Playback& /*playback*/, QMenu& /*menu*/,
                           QWidget& window)
    : QObject(&window)
{
}

} // namespace volery
