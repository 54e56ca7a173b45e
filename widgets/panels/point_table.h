#pragma once

#include "volery/scenario/edit.h"

#include <QWidget>

class QLabel;
class QTableView;
class QToolButton;

namespace volery {

class Document;
class PointModel;

/// The points of a line or polygon, to retype, add to and delete.
class PointTable : public QWidget {
public:
    explicit PointTable(Document& document);

    /// Shows the points that `item` has now, or hides if it has none.
    void display(const std::optional<ItemReference>& item);

protected:
    bool eventFilter(QObject* table, QEvent* event) override;

private:
    void add();
    void remove();
    void fit();
    void moveTo(int row);

    PointModel* model_;
    QTableView* table_;
    QLabel* heading_;
    QToolButton* remove_;
};

} // namespace volery
