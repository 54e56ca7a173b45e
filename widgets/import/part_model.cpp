#include "widgets/import/part_model.h"

#include "widgets/controls/text.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPalette>
#include <QPixmap>

#include <map>

namespace volery {

namespace {

QPixmap swatchOf(const QColor& colour)
{
    constexpr int side = 12;
    const double ratio = qApp->devicePixelRatio();
    QPixmap swatch(QSize(side, side) * ratio);
    swatch.setDevicePixelRatio(ratio);
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QGuiApplication::palette().color(QPalette::PlaceholderText));
    painter.setBrush(colour);
    painter.drawEllipse(QRectF(0.5, 0.5, side - 1, side - 1));
    return swatch;
}

} // namespace

std::size_t PartModel::add(Node node)
{
    std::vector<std::size_t>& siblings = nodes_[node.parent].children;
    node.row = static_cast<int>(siblings.size());
    siblings.push_back(nodes_.size());
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
}

void PartModel::list(const Drawing& drawing, Grouping grouping, const PartChoice& chosen)
{
    beginResetModel();
    nodes_.assign(1, {});
    std::map<std::string, std::size_t> styles;
    for (std::size_t index = 0; index < drawing.parts.size(); ++index) {
        const Drawing::Part& part = drawing.parts[index];
        const QString style = QString::fromStdString(part.style);
        Node node{.text = QString::fromStdString(part.title()).simplified(),
                  .colour = style.section(':', 1),
                  .parent = part.parent ? *part.parent + 1 : 0,
                  .part = part.shapes.empty() ? std::nullopt : std::optional(index),
                  .shapes = part.shapes.size()};
        if (grouping == Grouping::ByStyle) {
            if (!node.part)
                continue;
            if (!styles.contains(part.style))
                styles[part.style] = add({captionOf(part.style).replace(':', ' '), node.colour});
            node.parent = styles[part.style];
            node.colour.clear();
        }
        add(std::move(node));
    }
    for (std::size_t index = nodes_.size() - 1; index > 0; --index)
        nodes_[nodes_[index].parent].shapes += nodes_[index].shapes;
    count(chosen);
    endResetModel();
}

void PartModel::count(const PartChoice& chosen)
{
    for (Node& node : nodes_)
        node.tickedShapes = node.part && chosen[*node.part] ? node.shapes : 0;
    for (std::size_t index = nodes_.size() - 1; index > 0; --index)
        nodes_[nodes_[index].parent].tickedShapes += nodes_[index].tickedShapes;
}

void PartModel::tick(const PartChoice& chosen)
{
    count(chosen);
    if (nodes_.size() > 1) // A view repaints all that it shows when a range changes.
        emit dataChanged(index(0, 0, {}), index(rowCount({}) - 1, 1, {}), {Qt::CheckStateRole});
}

std::vector<std::size_t> PartModel::partsAt(const QModelIndex& index) const
{
    std::vector<std::size_t> parts;
    std::vector<std::size_t> waiting{index.internalId()};
    while (!waiting.empty()) {
        const Node& node = nodes_[waiting.back()];
        waiting.pop_back();
        waiting.insert(waiting.end(), node.children.begin(), node.children.end());
        if (node.part)
            parts.push_back(*node.part);
    }
    return parts;
}

QModelIndex PartModel::indexOf(std::size_t part) const
{
    const auto node = std::ranges::find(nodes_, std::optional(part), &Node::part);
    return node == nodes_.end() ? QModelIndex()
                                : createIndex(node->row, 0, quintptr(node - nodes_.begin()));
}

QModelIndex PartModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, nodes_[parent.internalId()].children[row]);
}

QModelIndex PartModel::parent(const QModelIndex& child) const
{
    const std::size_t above = nodes_[child.internalId()].parent;
    return above == 0 ? QModelIndex() : createIndex(nodes_[above].row, 0, above);
}

int PartModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > 0 ? 0 : static_cast<int>(nodes_[parent.internalId()].children.size());
}

Qt::ItemFlags PartModel::flags(const QModelIndex& index) const
{
    const Qt::ItemFlags usual = QAbstractItemModel::flags(index);
    return index.column() == 0 ? usual | Qt::ItemIsUserCheckable : usual;
}

QVariant PartModel::data(const QModelIndex& index, int role) const
{
    const Node& node = nodes_[index.internalId()];
    const QString count = countText(static_cast<qint64>(node.shapes));
    if (role == Qt::ToolTipRole)
        return plainTip(node.shapes == 1 ? node.text : tr("%1: %2 shapes").arg(node.text, count));
    if (index.column() == 1) {
        if (role == Qt::DecorationRole && QColor(node.colour).isValid())
            return swatchOf(node.colour);
        if (role == Qt::ForegroundRole)
            return QGuiApplication::palette().color(QPalette::PlaceholderText);
        if (role == Qt::TextAlignmentRole)
            return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
        return role == Qt::DisplayRole ? count : QVariant();
    }
    if (role == Qt::CheckStateRole)
        return node.tickedShapes == 0           ? Qt::Unchecked
             : node.tickedShapes == node.shapes ? Qt::Checked
                                                : Qt::PartiallyChecked;

    return role == Qt::DisplayRole ? node.text : QVariant();
}

bool PartModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role == Qt::CheckStateRole)
        emit chosen(partsAt(index), value.toInt() != Qt::Unchecked);
    return role == Qt::CheckStateRole;
}

} // namespace volery
