#pragma once

#include <QWidget>

namespace volery {

class Document;

/// Lists walls, markers, zones and groups, with the properties of those that are selected.
class ScenePanel : public QWidget {
public:
    explicit ScenePanel(Document& document);
};

} // namespace volery
