#include "widgets/plots/metric_list.h"

#include "widgets/controls/text.h"
#include "widgets/controls/theme.h"

#include <QHeaderView>
#include <QMouseEvent>

namespace volery {

namespace {

constexpr int nameRole = Qt::UserRole;
constexpr int helpRole = Qt::UserRole + 1;

} // namespace

MetricList::MetricList(std::vector<MetricSection> sections, std::vector<std::string> ticked)
    : ticked_(std::move(ticked))
{
    setProperty("role", "ticks");
    setColumnCount(2);
    setHeaderHidden(true);
    setIndentation(14);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    MetricSection others{"Others"};
    for (const std::string& name : ticked_) {
        if (std::ranges::none_of(sections, [&](const MetricSection& section) {
                return std::ranges::count(section.metrics, name, &Quantity::name) > 0;
            }))
            others.metrics.push_back(quantityOf({name}));
    }
    if (!others.metrics.empty())
        sections.push_back(std::move(others));
    for (const MetricSection& section : sections)
        add(section);

    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        const std::string name = item->data(0, nameRole).toString().toStdString();
        std::erase(ticked_, name);
        if (item->checkState(0) == Qt::Checked)
            ticked_.push_back(name);
    });
}

QString MetricList::help() const
{
    return currentItem() ? currentItem()->data(0, helpRole).toString() : QString();
}

void MetricList::mousePressEvent(QMouseEvent* event)
{
    // A click anywhere on a row ticks it, or folds a section.
    QTreeWidgetItem* item = itemAt(event->position().toPoint());
    if (!item || event->button() != Qt::LeftButton)
        return;
    setCurrentItem(item);
    if (item->childCount() > 0)
        item->setExpanded(!item->isExpanded());
    else
        item->setCheckState(0, item->checkState(0) == Qt::Checked ? Qt::Unchecked : Qt::Checked);
}

void MetricList::add(const MetricSection& section)
{
    auto* heading = new QTreeWidgetItem(this, {QString::fromStdString(section.title)});
    heading->setFont(0, strongFont(font()));
    heading->setFlags(Qt::ItemIsEnabled);
    bool isOpen = !section.isOfGroup;
    for (const Quantity& metric : section.metrics) {
        auto* item = new QTreeWidgetItem(
            heading, {QString::fromStdString(metric.label), QString::fromStdString(metric.unit)});
        const bool isTicked = std::ranges::count(ticked_, metric.name) > 0;
        item->setCheckState(0, isTicked ? Qt::Checked : Qt::Unchecked);
        item->setData(0, nameRole, QString::fromStdString(metric.name));
        item->setData(0, helpRole, QString::fromStdString(metric.help));
        item->setToolTip(0, plainTip(QString::fromStdString(metric.help)));
        item->setForeground(1, palette().placeholderText());
        isOpen = isOpen || isTicked;
    }
    heading->setExpanded(isOpen);
}

} // namespace volery
