#pragma once

#include "volery/scenario/edit.h"

#include <QAbstractTableModel>

#include <set>

namespace volery {

class Document;

/// The points of one item's line or polygon, a row each, with those of its holes after them.
class PointModel : public QAbstractTableModel {
public:
    PointModel(Document& document, QObject* parent);

    /// Shows the points that `item` has now: none, if it is not made of them.
    void show(const std::optional<ItemReference>& item);

    /// Adds a point half way to the next, or beyond the end of an open line.
    void addAfter(int row);

    /// A hole that is left with too few points goes too.
    void remove(const std::set<int>& rows);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& typed, int role) override;

private:
    using Rings = std::vector<std::vector<Vec2>>;

    /// The ring that a row belongs to, and its place there.
    std::pair<std::size_t, std::size_t> locate(int row) const;
    std::string pathOf(const std::string& key) const;
    void request(const Rings& rings, const QString& undoText);

    Document& document_;
    ItemReference item_;
    Rings rings_;
    std::vector<int> ends_; ///< The row after each ring's last.
    bool isClosed_ = false;
};

} // namespace volery
