#pragma once

#include <QWidget>

class QMenu;

namespace volery {

class Document;
class SceneTree;

/// Lists walls, markers, zones and groups, with the properties of those that are selected.
class ScenePanel : public QWidget {
public:
    explicit ScenePanel(Document& document);

    /// Adds the commands that act here, and bring the `dock` that holds it to the front.
    void addCommands(QMenu& menu, QWidget& dock);

private:
    Document& document_;
    SceneTree* tree_;
};

} // namespace volery
