#include "widgets/inspector/inspector_panel.h"

namespace volery {

InspectorPanel::InspectorPanel(Document& /*document*/, Viewport& /*viewport*/) { }

} // namespace volery
