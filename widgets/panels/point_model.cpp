#include "widgets/panels/point_model.h"

#include "volery/scenario/forms.h"
#include "widgets/controls/number_field.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/panels/item_settings.h"

namespace volery {

PointModel::PointModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent)
    , document_(document)
{
}

void PointModel::show(const std::optional<ItemReference>& item)
{
    const Shape* shape = item ? shapeIn(document_.inForce(), *item) : nullptr;
    Rings rings;
    if (const auto* line = std::get_if<Line>(shape)) {
        rings = {line->points};
        isClosed_ = line->closed;
    } else if (const auto* polygon = std::get_if<Polygon>(shape)) {
        rings = polygon->holes;
        rings.insert(rings.begin(), polygon->points);
        isClosed_ = true;
    }
    std::vector<int> ends;
    for (const std::vector<Vec2>& ring : rings)
        ends.push_back((ends.empty() ? 0 : ends.back()) + static_cast<int>(ring.size()));

    if (ends != ends_ || (item && item != item_)) {
        beginResetModel();
        item_ = item.value_or(item_);
        rings_ = std::move(rings);
        ends_ = std::move(ends);
        endResetModel();
    } else if (rings != rings_) {
        rings_ = std::move(rings);
        emit dataChanged(index(0, 0), index(rowCount() - 1, 1), {Qt::DisplayRole});
    }
}

void PointModel::addAfter(int row)
{
    const auto [which, place] = locate(row);
    Rings rings = rings_;
    std::vector<Vec2>& ring = rings[which];
    const bool extends = !isClosed_ && place + 1 == ring.size();
    const Vec2 point = extends ? ring[place] * 2.0 - ring[place - 1]
                               : (ring[place] + ring[(place + 1) % ring.size()]) / 2.0;
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(place) + 1, point);
    request(rings, tr("Add Point"));
}

void PointModel::remove(const std::set<int>& rows)
{
    Rings rings;
    int row = 0;
    for (const std::vector<Vec2>& ring : rings_) {
        std::vector<Vec2> kept;
        for (const Vec2& point : ring) {
            if (!rows.contains(row++))
                kept.push_back(point);
        }
        if (rings.empty() || kept.size() >= 3)
            rings.push_back(std::move(kept));
    }
    request(rings, rows.size() == 1 ? tr("Delete Point") : tr("Delete Points"));
}

int PointModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || ends_.empty() ? 0 : ends_.back();
}

int PointModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : 2;
}

QVariant PointModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (role != Qt::DisplayRole && role != Qt::EditRole)
        return {};
    const auto [ring, place] = locate(index.row());
    return numberText(rings_[ring][place][index.column()], role == Qt::EditRole ? 15 : 9);
}

// Points and holes count from 0, as they do in paths.
QVariant PointModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (role != Qt::DisplayRole)
        return {};
    if (orientation == Qt::Horizontal)
        return section == 0 ? "x" : "y";
    if (section >= rowCount())
        return {};
    const auto [ring, place] = locate(section);
    return ring == 0 ? QString::number(place) : tr("hole %1: %2").arg(ring - 1).arg(place);
}

Qt::ItemFlags PointModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
}

bool PointModel::setData(const QModelIndex& index, const QVariant& typed, int /*role*/)
{
    // What was shown for editing may have lost the last digit or two.
    if (typed == data(index, Qt::EditRole))
        return true;
    const QString axis = headerData(index.column(), Qt::Horizontal, Qt::DisplayRole).toString();
    const auto reading
        = readNumber(typed.toString().trimmed(), tr("A point's %1").arg(axis), false);
    if (const auto* problem = std::get_if<QString>(&reading)) {
        emit document_.refused(*problem);
        return false;
    }
    const auto [ring, place] = locate(index.row());
    const std::string list = ring == 0 ? "points" : "holes." + std::to_string(ring - 1);
    const std::string path = pathOf(list + "." + std::to_string(place) + "." + axis.toStdString());
    document_.edit(SetValues{{{path, {std::get<double>(reading)}}}}, tr("Move Point"));
    show(item_);
    return true;
}

std::pair<std::size_t, std::size_t> PointModel::locate(int row) const
{
    const auto end = std::ranges::upper_bound(ends_, row);
    return {end - ends_.begin(), row - (end == ends_.begin() ? 0 : *std::prev(end))};
}

std::string PointModel::pathOf(const std::string& key) const
{
    return pathIn(item_, item_.kind == ItemKind::Group ? "region." + key : key);
}

void PointModel::request(const Rings& rings, const QString& undoText)
{
    using Points = form::ListOf<form::Point2>;
    SetValues edit{{{pathOf("points"), Points{}.write(rings.front())}}};
    if (rings_.size() > 1) {
        edit.assignments.push_back(
            {pathOf("holes"), form::ListOf<Points>{}.write(Rings(rings.begin() + 1, rings.end()))});
    }
    document_.edit(edit, undoText);
    show(item_);
}

} // namespace volery
