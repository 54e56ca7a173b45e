#include "widgets/window/import_commands.h"

#include <QWidget>

namespace volery {

ImportCommands::ImportCommands(Document& /*document*/, FileCommands& /*files*/, QMenu& /*menu*/,
                               QWidget& window)
    : QObject(&window)
{
}

} // namespace volery
