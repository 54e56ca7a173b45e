#include "widgets/window/inspection_commands.h"

namespace volery {

void addInspectionCommands(Document& /*document*/, Playback& /*playback*/, Viewport& /*viewport*/,
                           QMenu& /*menu*/, QToolBar& /*toolBar*/)
{
}

} // namespace volery
