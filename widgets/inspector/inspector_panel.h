#pragma once

#include <QWidget>

namespace volery {

class Document;
class Viewport;

/// The inspected agent's values, and why it moves as it does.
class InspectorPanel : public QWidget {
public:
    InspectorPanel(Document& document, Viewport& viewport);
};

} // namespace volery
