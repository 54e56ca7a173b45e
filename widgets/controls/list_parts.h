#pragma once

class QAbstractItemView;
class QString;
class QTableView;
class QToolButton;

namespace volery {

// What the tree of items and the tables of points have in common.

/// A small button over a list, which leaves the keyboard with the list.
QToolButton* listButton(const QString& iconName, const QString& name, const QString& tip);

/// Gives a tree or a table the look of a list, and cells that are edited as text.
void setUpList(QAbstractItemView& view, const QString& name);

/// The same for a table of points, which are chosen row by row.
void setUpPointTable(QTableView& table);

} // namespace volery
