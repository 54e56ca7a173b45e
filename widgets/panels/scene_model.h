#pragma once

#include "volery/scenario/edit.h"

#include <QAbstractItemModel>
#include <QIcon>

namespace volery {

class Document;

/// The groups, markers, zones and walls in force, each under its heading. The first column has an
/// item's name, which can be edited, and the second a word about it.
class SceneModel : public QAbstractItemModel {
public:
    /// Walls come last, as there may be thousands.
    static constexpr std::array kinds{ItemKind::Group, ItemKind::Marker, ItemKind::Zone,
                                      ItemKind::Wall};

    SceneModel(Document& document, QObject* parent);

    /// Catches up with the document, and signals only what has changed.
    void refresh();

    /// Nothing for a heading.
    std::optional<ItemReference> itemAt(const QModelIndex& index) const;
    QModelIndex indexOf(const ItemReference& item) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& name, int role) override;

private:
    struct Row {
        ItemId id = 0;
        std::string name;
        std::string_view sort; ///< Its shape or kind, as in files.
        std::string colour;    ///< Of a group, as is the next.
        std::int64_t count = 0;
        bool operator==(const Row&) const = default;
    };

    std::vector<Row> rowsOf(ItemKind kind) const;
    void replace(int heading, std::vector<Row> rows);
    QVariant headingData(const QModelIndex& index, int role) const;
    QIcon iconOf(ItemKind kind, const Row& row) const;

    Document& document_;
    std::array<std::vector<Row>, kinds.size()> rows_;
    mutable std::map<std::string, QIcon> icons_;
};

} // namespace volery
