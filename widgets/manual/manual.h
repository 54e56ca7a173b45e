#pragma once

class QMenu;
class QWidget;

namespace volery {

class Catalogue;

/// Manual, which opens the installed one beside `window`, and About.
void addHelpCommands(const Catalogue& catalogue, QMenu& menu, QWidget& window);

} // namespace volery
