#pragma once

#include "volery/io/drawings/drawing.h"

#include <QAbstractItemModel>

namespace volery {

/// A drawing's parts as a tree with ticks and counts of shapes.
class PartModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum class Grouping { ByLayer, ByStyle };

    using QAbstractItemModel::QAbstractItemModel;

    void list(const Drawing& drawing, Grouping grouping, const PartChoice& chosen);
    void tick(const PartChoice& chosen);

    /// Those that have shapes, at or under `index`.
    std::vector<std::size_t> partsAt(const QModelIndex& index) const;
    QModelIndex indexOf(std::size_t part) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return 2; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// The user has asked; the ticks change only through `tick`.
    void chosen(const std::vector<std::size_t>& parts, bool isChosen);

private:
    struct Node {
        QString text;
        QString colour;
        std::size_t parent = 0;
        int row = 0;
        std::vector<std::size_t> children;
        std::optional<std::size_t> part;
        std::size_t shapes = 0;
        std::size_t tickedShapes = 0;
    };

    std::size_t add(Node node);
    void count(const PartChoice& chosen);

    std::vector<Node> nodes_{1}; ///< The root comes first, and each node after its parent.
};

} // namespace volery
