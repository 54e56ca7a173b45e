#include "widgets/ramps/ramp_table.h"

#include "widgets/controls/list_parts.h"
#include "widgets/controls/number_field.h"
#include "widgets/controls/text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTableWidget>
#include <QToolButton>

#include <cmath>

namespace volery {

namespace {

constexpr int rowsShown = 5;
constexpr std::int64_t usualGap = 1000;
constexpr double latestStep = 1e15;

} // namespace

RampTable::RampTable()
    : table_(new QTableWidget(0, 2))
{
    setUpPointTable(*table_);
    table_->setHorizontalHeaderLabels({tr("Steps after the start"), tr("Value")});
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    table_->verticalHeader()->hide();
    table_->setFixedHeight((rowsShown + 1) * table_->verticalHeader()->defaultSectionSize());

    QToolButton* more = listButton("plus", tr("Add point"), tr("Add a point after the chosen one"));
    QToolButton* fewer = listButton("minus", tr("Delete point"), tr("Delete the chosen point"));
    auto* buttons = new QVBoxLayout;
    buttons->addWidget(more);
    buttons->addWidget(fewer);
    buttons->addStretch(1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(table_);
    row->addLayout(buttons);

    connect(more, &QToolButton::clicked, this, &RampTable::add);
    connect(fewer, &QToolButton::clicked, this, &RampTable::remove);
    connect(table_, &QTableWidget::itemChanged, this, &RampTable::enter);
}

void RampTable::setPoints(std::vector<Ramp::Point> points)
{
    points_ = std::move(points);
    fill();
}

void RampTable::enter(const QTableWidgetItem* cell)
{
    const bool isStep = cell->column() == 0;
    const auto reading = readNumber(cell->text(), isStep ? tr("A step") : tr("A value"), isStep);
    const auto* number = std::get_if<double>(&reading);
    Ramp::Point& point = points_[cell->row()];
    QString fault;
    if (!number) {
        fault = std::get<QString>(reading);
    } else if (!isStep) {
        point.value = *number;
    } else if (*number < 0 || *number > latestStep || *number != std::round(*number)) {
        fault = tr("A step must be a whole number from 0 to 10¹⁵, not %1.").arg(cell->text());
    } else if (const std::int64_t step = std::llround(*number);
               step != point.step && std::ranges::count(points_, step, &Ramp::Point::step) > 0) {
        fault = tr("There is a point at step %1 already.").arg(countText(step));
    } else {
        point.step = step;
        std::ranges::sort(points_, {}, &Ramp::Point::step);
    }
    fill();
    if (fault.isEmpty())
        emit changed();
    else
        emit misread(fault);
}

void RampTable::add()
{
    finishTyping();
    const int count = int(points_.size());
    const int row = table_->currentRow() < 0 ? count - 1 : table_->currentRow();
    const Ramp::Point here = points_[row];
    Ramp::Point added{here.step + (row > 0 ? here.step - points_[row - 1].step : usualGap),
                      here.value};
    if (row + 1 < count) {
        const Ramp::Point& next = points_[row + 1];
        added = {(here.step + next.step) / 2, (here.value + next.value) / 2};
    }
    if (added.step == here.step) {
        emit misread(tr("No step lies between this point and the next."));
        return;
    }
    points_.insert(points_.begin() + row + 1, added);
    fill();
    table_->setCurrentCell(row + 1, 1);
    table_->setFocus();
    emit changed();
}

void RampTable::remove()
{
    finishTyping();
    if (points_.size() == 1) {
        emit misread(tr("A ramp needs at least one point."));
        return;
    }
    const int row = table_->currentRow();
    points_.erase(row < 0 ? std::prev(points_.end()) : points_.begin() + row);
    fill();
    emit changed();
}

void RampTable::fill()
{
    const QSignalBlocker quiet(table_);
    table_->setRowCount(int(points_.size()));
    for (int row = 0; row < table_->rowCount(); ++row) {
        const Ramp::Point& point = points_[row];
        for (const int column : {0, 1}) {
            if (!table_->item(row, column))
                table_->setItem(row, column, new QTableWidgetItem);
            QTableWidgetItem* cell = table_->item(row, column);
            cell->setText(column == 0 ? QString::number(point.step) : numberText(point.value, 15));
            cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        }
    }
}

} // namespace volery
