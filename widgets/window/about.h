#pragma once

class QWidget;

namespace volery {

class Catalogue;

/// Shows the version, the instruction set, and which plugins loaded or failed and why.
void showAbout(const Catalogue& catalogue, QWidget& window);

} // namespace volery
