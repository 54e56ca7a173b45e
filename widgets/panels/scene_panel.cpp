#include "widgets/panels/scene_panel.h"

namespace volery {

ScenePanel::ScenePanel(Document& /*document*/) { }

} // namespace volery
