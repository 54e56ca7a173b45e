#pragma once

#include "volery/scenario/edit.h"

#include <QTreeView>

namespace volery {

class Document;
class SceneModel;

/// Lists the scene's items, and shares the document's selection.
class SceneTree : public QTreeView {
public:
    explicit SceneTree(Document& document);

    /// Catches up with the document's items and selection.
    void refresh();

    void addGroup();
    void renameSelected();
    void deleteSelected();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void selectionChanged(const QItemSelection& selected,
                          const QItemSelection& deselected) override;
    void drawBranches(QPainter* painter, const QRect& area,
                      const QModelIndex& index) const override;

private:
    void showSelection();

    Document& document_;
    SceneModel* model_;
    std::vector<ItemReference> shown_; ///< The selection, as the tree has it.
    bool isCatchingUp_ = false;
};

} // namespace volery
