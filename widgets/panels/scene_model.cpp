#include "widgets/panels/scene_model.h"

#include "volery/scenario/palette.h"
#include "volery/scenario/vocabulary.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"
#include "widgets/document/document.h"
#include "widgets/panels/setting.h"

#include <QFont>
#include <QGuiApplication>
#include <QPalette>

namespace volery {

namespace {

/// The internal id of a heading's index. That of an item is its heading's row.
constexpr quintptr noHeading = SceneModel::kinds.size();

QColor quietColour()
{
    return QGuiApplication::palette().color(QPalette::PlaceholderText);
}

} // namespace

SceneModel::SceneModel(Document& document, QObject* parent)
    : QAbstractItemModel(parent)
    , document_(document)
{
}

void SceneModel::refresh()
{
    for (int heading = 0; heading < std::ssize(kinds); ++heading)
        replace(heading, rowsOf(kinds[heading]));
}

std::optional<ItemReference> SceneModel::itemAt(const QModelIndex& index) const
{
    if (!index.isValid() || index.internalId() == noHeading)
        return std::nullopt;
    return ItemReference{kinds[index.internalId()], rows_[index.internalId()][index.row()].id};
}

QModelIndex SceneModel::indexOf(const ItemReference& item) const
{
    const quintptr heading = std::ranges::find(kinds, item.kind) - kinds.begin();
    if (heading == noHeading)
        return {};
    const std::vector<Row>& rows = rows_[heading];
    const auto row = std::ranges::lower_bound(rows, item.id, {}, &Row::id);
    return row != rows.end() && row->id == item.id
             ? createIndex(static_cast<int>(row - rows.begin()), 0, heading)
             : QModelIndex();
}

QModelIndex SceneModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, parent.isValid() ? quintptr(parent.row()) : noHeading);
}

QModelIndex SceneModel::parent(const QModelIndex& child) const
{
    return itemAt(child) ? index(static_cast<int>(child.internalId()), 0) : QModelIndex();
}

int SceneModel::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid())
        return kinds.size();
    const bool isHeading = parent.internalId() == noHeading && parent.column() == 0;
    return isHeading ? static_cast<int>(rows_[parent.row()].size()) : 0;
}

int SceneModel::columnCount(const QModelIndex& /*parent*/) const
{
    return 2;
}

QVariant SceneModel::data(const QModelIndex& index, int role) const
{
    const bool isName = index.column() == 0;
    if (!isName && role == Qt::ForegroundRole)
        return quietColour();
    if (!isName && role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    const auto item = itemAt(index);
    if (!item)
        return headingData(index, role);

    const Row& row = rows_[index.internalId()][index.row()];
    const auto name = [&] { return QString::fromStdString(row.name); };
    if (role == Qt::DisplayRole && !isName) {
        if (item->kind == ItemKind::Group)
            return countText(row.count);
        return row.name.empty() ? QString() : captionOf(row.sort).toLower();
    }
    if (role == Qt::DisplayRole)
        return row.name.empty() ? captionOf(row.sort) + " " + QString::number(row.id) : name();
    if (role == Qt::ToolTipRole)
        return plainTip(name());
    if (role == Qt::EditRole)
        return name();
    return role == Qt::DecorationRole && isName ? iconOf(item->kind, row) : QVariant();
}

Qt::ItemFlags SceneModel::flags(const QModelIndex& index) const
{
    Qt::ItemFlags result = QAbstractItemModel::flags(index);
    if (itemAt(index))
        result |= Qt::ItemNeverHasChildren;
    return itemAt(index) && index.column() == 0 ? result | Qt::ItemIsEditable : result;
}

bool SceneModel::setData(const QModelIndex& index, const QVariant& name, int /*role*/)
{
    const auto item = itemAt(index);
    if (!item || name == data(index, Qt::EditRole))
        return false;
    document_.edit(SetValues{{{pathIn(*item, "name"), {name.toString().trimmed().toStdString()}}}},
                   tr("Rename"));
    return true;
}

std::vector<SceneModel::Row> SceneModel::rowsOf(ItemKind kind) const
{
    const Scenario& scenario = document_.inForce();
    std::vector<Row> rows;
    if (kind == ItemKind::Group) {
        for (const Group& group : scenario.groups)
            rows.push_back({group.id, group.name, {}, colourOf(group), group.startCount()});
    } else if (kind == ItemKind::Marker) {
        for (const Marker& marker : scenario.markers)
            rows.push_back({marker.id, marker.name, markerKindNames[int(marker.kind)]});
    } else if (kind == ItemKind::Zone) {
        for (const Zone& zone : scenario.zones)
            rows.push_back({zone.id, zone.name, zoneKindNames[int(zone.kind)]});
    } else {
        const std::vector<std::string>& shapes = shapeNames();
        rows.reserve(scenario.walls.size());
        for (const Wall& wall : scenario.walls)
            rows.push_back({wall.id, wall.name, shapes[wall.shape.index()]});
    }
    return rows;
}

// The rows between the first and the last that have come or gone are replaced as one run.
void SceneModel::replace(int heading, std::vector<Row> rows)
{
    std::vector<Row>& shown = rows_[heading];
    if (rows == shown)
        return;
    const int before = static_cast<int>(shown.size());
    const int after = static_cast<int>(rows.size());
    int head = 0;
    while (head < std::min(before, after) && shown[head].id == rows[head].id)
        ++head;
    int tail = 0;
    while (head + tail < std::min(before, after)
           && shown[before - 1 - tail].id == rows[after - 1 - tail].id)
        ++tail;

    const QModelIndex top = index(heading, 0);
    if (head + tail < before) {
        beginRemoveRows(top, head, before - tail - 1);
        shown.erase(shown.begin() + head, shown.end() - tail);
        endRemoveRows();
    }
    const bool gains = head + tail < after;
    if (gains)
        beginInsertRows(top, head, after - tail - 1);
    shown = std::move(rows);
    if (gains)
        endInsertRows();
    emit dataChanged(top, index(heading, 1));
    if (after > 0)
        emit dataChanged(index(0, 0, top), index(after - 1, 1, top));
}

QVariant SceneModel::headingData(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto count = std::ssize(rows_[index.row()]);
    if (role == Qt::DisplayRole && index.column() == 1)
        return count == 0 ? tr("none") : QString();
    if (role == Qt::DisplayRole) {
        const QString title
            = std::array{tr("Groups"), tr("Markers"), tr("Zones"), tr("Walls")}[index.row()];
        return count > 1 ? QString("%1 (%2)").arg(title, countText(count)) : title;
    }
    if (role == Qt::FontRole && index.column() == 0)
        return strongFont({});
    return role == Qt::ForegroundRole ? quietColour() : QVariant();
}

QIcon SceneModel::iconOf(ItemKind kind, const Row& row) const
{
    const std::string name = kind == ItemKind::Group ? row.colour : std::string(row.sort);
    QIcon& known = icons_[name];
    if (known.isNull())
        known = kind == ItemKind::Group ? swatch(name.c_str())
                                        : icon(QString("item-") + name.c_str());
    return known;
}

} // namespace volery
