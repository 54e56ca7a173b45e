#pragma once

#include <QStyledItemDelegate>

class QToolButton;

namespace volery {

// What the tree of items and the table of points have in common.

/// A small button over a list, which leaves the keyboard with the list.
QToolButton* listButton(const QString& iconName, const QString& name, const QString& tip);

/// Edits a cell as text, and leaves what is being typed alone while the run changes the model.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
};

} // namespace volery
