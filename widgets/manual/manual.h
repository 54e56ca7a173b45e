#pragma once

class QWidget;

namespace volery {

/// Opens the installed manual beside `window`, or raises it if it is open.
void showManual(QWidget& window);

} // namespace volery
