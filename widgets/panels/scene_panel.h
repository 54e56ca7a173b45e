#pragma once

#include <QWidget>

namespace volery {

class Document;
class SceneTree;

/// Lists walls, markers, zones and groups, with the properties of those that are selected.
class ScenePanel : public QWidget {
public:
    explicit ScenePanel(Document& document);

    SceneTree& tree() { return *tree_; }

private:
    SceneTree* tree_;
};

} // namespace volery
