#include "widgets/import/part_list.h"

#include "widgets/import/part_model.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QToolButton>
#include <QTreeView>

namespace volery {

PartList::PartList()
    : model_(new PartModel(this))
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
    connect(model_, &PartModel::chosen, this, &PartList::choose);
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
    model_->list(*drawing_, static_cast<PartModel::Grouping>(grouping_->currentIndex()), choice_);
}

void PartList::choose(const std::vector<std::size_t>& parts, bool isChosen)
{
    for (const std::size_t part : parts)
        choice_[part] = isChosen;
    model_->tick(choice_);
    emit pointedAt({}); // so that the change shows
    emit changed();
}

} // namespace volery
