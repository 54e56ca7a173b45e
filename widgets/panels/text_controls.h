#pragma once

#include "widgets/panels/setting_controls.h"

namespace volery {

/// For one line of text.
Control* makeTextControl(const Setting& setting);

/// For text that wraps. Enter enters it, and Shift+Enter breaks the line.
Control* makeParagraphControl(const Setting& setting);

} // namespace volery
