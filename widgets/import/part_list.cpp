#include "widgets/import/part_list.h"

#include "widgets/controls/text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPainter>
#include <QToolButton>
#include <QTreeView>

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

/// A drawing's parts as a tree with ticks and counts of shapes.
class PartModel : public QAbstractItemModel {
public:
    explicit PartModel(PartList& owner)
        : QAbstractItemModel(&owner)
        , owner_(owner)
    {
    }

    void list(const Drawing& drawing, bool isByStyle)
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
            if (isByStyle) {
                if (!node.part)
                    continue;
                if (!styles.contains(part.style))
                    styles[part.style]
                        = add({captionOf(part.style).replace(':', ' '), node.colour});
                node.parent = styles[part.style];
                node.colour.clear();
            }
            add(std::move(node));
        }
        for (std::size_t index = nodes_.size() - 1; index > 0; --index)
            nodes_[nodes_[index].parent].shapes += nodes_[index].shapes;
        countTicks();
        endResetModel();
    }

    void showChoice()
    {
        countTicks();
        if (nodes_.size() > 1) // A view repaints all that it shows when a range changes.
            emit dataChanged(index(0, 0, {}), index(rowCount({}) - 1, 1, {}), {Qt::CheckStateRole});
    }

    /// Those that have shapes, at or under `index`.
    std::vector<std::size_t> partsAt(const QModelIndex& index) const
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

    QModelIndex indexOf(std::size_t part) const
    {
        const auto node = std::ranges::find(nodes_, std::optional(part), &Node::part);
        return node == nodes_.end() ? QModelIndex()
                                    : createIndex(node->row, 0, quintptr(node - nodes_.begin()));
    }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override
    {
        if (!hasIndex(row, column, parent))
            return {};
        return createIndex(row, column, nodes_[parent.internalId()].children[row]);
    }

    QModelIndex parent(const QModelIndex& child) const override
    {
        const std::size_t above = nodes_[child.internalId()].parent;
        return above == 0 ? QModelIndex() : createIndex(nodes_[above].row, 0, above);
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.column() > 0 ? 0
                                   : static_cast<int>(nodes_[parent.internalId()].children.size());
    }

    int columnCount(const QModelIndex& /*parent*/) const override { return 2; }

    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        const Qt::ItemFlags usual = QAbstractItemModel::flags(index);
        return index.column() == 0 ? usual | Qt::ItemIsUserCheckable : usual;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const Node& node = nodes_[index.internalId()];
        const QString count = countText(static_cast<qint64>(node.shapes));
        if (role == Qt::ToolTipRole)
            return plainTip(node.shapes == 1 ? node.text
                                             : tr("%1: %2 shapes").arg(node.text, count));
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

    bool setData(const QModelIndex& index, const QVariant& value, int role) override
    {
        if (role == Qt::CheckStateRole)
            owner_.choose(partsAt(index), value.toInt() != Qt::Unchecked);
        return role == Qt::CheckStateRole;
    }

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

    std::size_t add(Node node)
    {
        std::vector<std::size_t>& siblings = nodes_[node.parent].children;
        node.row = static_cast<int>(siblings.size());
        siblings.push_back(nodes_.size());
        nodes_.push_back(std::move(node));
        return nodes_.size() - 1;
    }

    void countTicks()
    {
        for (Node& node : nodes_)
            node.tickedShapes = node.part && owner_.choice()[*node.part] ? node.shapes : 0;
        for (std::size_t index = nodes_.size() - 1; index > 0; --index)
            nodes_[nodes_[index].parent].tickedShapes += nodes_[index].tickedShapes;
    }

    PartList& owner_;
    std::vector<Node> nodes_{1}; ///< The root comes first, and each node after its parent.
};

PartList::PartList()
    : model_(new PartModel(*this))
    , grouping_(new QComboBox)
    , tree_(new QTreeView)
{
    grouping_->setObjectName("grouping");
    grouping_->addItems({tr("By layer"), tr("By colour")});
    grouping_->setToolTip(tr("How the list is grouped"));
    connect(grouping_, &QComboBox::currentIndexChanged, this, &PartList::regroup);

    auto* top = new QHBoxLayout;
    top->addWidget(grouping_, 1);
    for (const bool all : {true, false}) {
        auto* button = new QToolButton;
        button->setText(all ? tr("All") : tr("None"));
        button->setObjectName(all ? "all" : "none");
        button->setToolTip(all ? tr("Tick everything") : tr("Untick everything"));
        connect(button, &QToolButton::clicked, this,
                [this, all] { choose(model_->partsAt({}), all); });
        top->addWidget(button);
    }

    tree_->setModel(model_);
    tree_->setProperty("role", "ticks");
    tree_->setAccessibleName(tr("Parts to import"));
    tree_->setHeaderHidden(true);
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(14);
    tree_->setMouseTracking(true);
    tree_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree_->header()->resizeSection(1, fontMetrics().horizontalAdvance("000,000") + 30);
    connect(tree_, &QTreeView::entered, this,
            [this](const QModelIndex& index) { emit pointedAt(model_->partsAt(index)); });
    connect(tree_, &QTreeView::viewportEntered, this, [this] { emit pointedAt({}); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(tree_);
}

void PartList::list(std::shared_ptr<const Drawing> drawing)
{
    drawing_ = std::move(drawing);
    choice_.assign(drawing_->parts.size(), true);
    const auto hasColour
        = [](const Drawing::Part& part) { return part.style.find(':') != std::string::npos; };
    grouping_->setItemText(1, std::ranges::any_of(drawing_->parts, hasColour) ? tr("By colour")
                                                                              : tr("By kind"));
    // A drawing that is mostly loose shapes has no layers worth listing.
    const auto loose = std::ranges::count_if(drawing_->parts, [](const Drawing::Part& part) {
        return !part.parent && !part.shapes.empty();
    });
    const QSignalBlocker quiet(grouping_);
    grouping_->setCurrentIndex(loose > 20 ? 1 : 0);
    regroup();
}

void PartList::toggle(std::size_t part)
{
    if (part >= choice_.size())
        return;
    tree_->setCurrentIndex(model_->indexOf(part));
    choose({part}, !choice_[part]);
}

void PartList::leaveEvent(QEvent* /*event*/)
{
    emit pointedAt({});
}

void PartList::regroup()
{
    model_->list(*drawing_, grouping_->currentIndex() == 1);
}

void PartList::choose(const std::vector<std::size_t>& parts, bool isChosen)
{
    for (const std::size_t part : parts)
        choice_[part] = isChosen;
    model_->showChoice();
    emit pointedAt({}); // so that the change shows
    emit changed();
}

} // namespace volery
