#include "widgets/experiment/chart_chooser.h"

#include "volery/plots/plot_design.h"
#include "volery/sweep/level_scale.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

namespace volery {

namespace {

constexpr std::int64_t mostListedLevels = 1000;
constexpr int widestList = 230;

} // namespace

ChartChooser::ChartChooser(const Experiment& experiment)
    : experiment_(experiment)
    , choice_(ChartChoice::usualFor(experiment))
    , along_(choiceList(tr("Against"), tr("The variable that runs from left to right")))
    , across_(choiceList(tr("For each"),
                         tr("The variable that gives a curve, or a row, for each of its values")))
    , map_(tickBox(tr("Heat map"), tr("Show the means as colours, over both variables")))
{
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    auto* first = new QHBoxLayout;
    auto* second = new QHBoxLayout;
    rows->addLayout(first);
    rows->addLayout(second);

    QComboBox* quantity = choiceList(tr("Show"), tr("What was measured"));
    for (const MetricSchema& metric : quantitiesOf(experiment))
        quantity->addItem(QString::fromStdString(quantityOf(metric).label));
    if (!experiment.stopCondition())
        quantity->removeItem(int(experiment.metrics().size()));
    quantity->setCurrentIndex(int(choice_.quantity));

    const std::size_t axes = experiment.sweep().axes.size();
    for (std::size_t axis = 0; axis < axes; ++axis) {
        along_->addItem(QString::fromStdString(axisLabel(experiment, axis)));
        across_->addItem(along_->itemText(int(axis)));
        addLevels(*second, axis);
    }
    across_->addItem(tr("Nothing"));
    addList(*first, quantity);
    addList(*first, along_)->setHidden(axes < 2);
    addList(*first, across_)->setHidden(axes < 2);
    first->addWidget(map_);
    map_->setHidden(axes < 2);
    first->addStretch();
    second->addStretch();
    showChoice();

    connect(quantity, &QComboBox::activated, this, [this](int index) {
        choice_.quantity = index;
        showChoice();
    });
    connect(along_, &QComboBox::activated, this, &ChartChooser::setAlong);
    connect(across_, &QComboBox::activated, this, [this, axes](std::size_t index) {
        setAcross(index < axes ? std::optional(index) : std::nullopt);
    });
    connect(map_, &QCheckBox::clicked, this, [this](bool isMap) {
        choice_.isMap = isMap;
        showChoice();
    });
}

QWidget* ChartChooser::addList(QHBoxLayout& row, QComboBox* list)
{
    list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    list->setMinimumWidth(70);
    list->setMaximumWidth(widestList);
    QWidget* pair = sideBySide({plainLabel(list->accessibleName(), "quiet"), list});
    pair->setFocusProxy(list);
    row.addWidget(pair);
    return pair;
}

void ChartChooser::addLevels(QHBoxLayout& row, std::size_t axis)
{
    QComboBox* list = choiceList(QString::fromStdString(axisLabel(experiment_, axis)),
                                 tr("The value at which this variable is held"));
    const LevelScale scale(experiment_, axis, true, mostListedLevels);
    for (const LevelScale::Level& level : scale.levels())
        list->addItem(QString::fromStdString(level.name),
                      qint64{level.offset / experiment_.stride(axis)});
    list->setCurrentIndex(list->findData(qint64{choice_.levels[axis]}));
    levels_.push_back(addList(row, list));
    connect(list, &QComboBox::activated, this, [this, list, axis] {
        choice_.levels[axis] = list->currentData().toLongLong();
        showChoice();
    });
}

// Where one axis is chosen for both places, the two swap.

void ChartChooser::setAlong(std::size_t axis)
{
    if (choice_.across == axis)
        choice_.across = choice_.along;
    choice_.along = axis;
    showChoice();
}

void ChartChooser::setAcross(std::optional<std::size_t> axis)
{
    if (choice_.along == axis)
        choice_.along = choice_.across.value_or(axis == 0 ? 1 : 0);
    choice_.across = axis;
    showChoice();
}

void ChartChooser::showChoice()
{
    along_->setCurrentIndex(int(choice_.along.value_or(0)));
    across_->setCurrentIndex(int(choice_.across.value_or(levels_.size())));
    map_->setChecked(choice_.isMap);
    map_->setEnabled(choice_.across.has_value());
    for (std::size_t axis = 0; axis < levels_.size(); ++axis)
        levels_[axis]->setHidden(axis == choice_.along || axis == choice_.across);
    emit changed();
}

} // namespace volery
