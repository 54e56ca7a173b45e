#include "widgets/panels/point_table.h"

#include "widgets/controls/list_parts.h"
#include "widgets/controls/text.h"
#include "widgets/controls/typed_field.h"
#include "widgets/panels/point_model.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QTableView>
#include <QToolButton>

namespace volery {

namespace {

constexpr int mostRowsShown = 8;

bool beginsNumber(const QKeyEvent& event)
{
    return event.text().size() == 1 && QStringView(u"0123456789-.,").contains(event.text())
        && !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

} // namespace

PointTable::PointTable(Document& document)
    : model_(new PointModel(document, this))
    , table_(new QTableView)
    , heading_(plainLabel({}, "heading"))
    , remove_(listButton("minus", tr("Delete points"), tr("Delete the chosen points  (Del)")))
{
    table_->setModel(model_);
    setUpPointTable(*table_);
    table_->setWordWrap(false);
    table_->setCornerButtonEnabled(false);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    table_->verticalHeader()->setHighlightSections(false);
    table_->installEventFilter(this);

    QToolButton* add
        = listButton("plus", tr("Add point"), tr("Add a point after the chosen one  (Ins)"));
    auto* bar = new QHBoxLayout;
    bar->setSpacing(0);
    bar->addWidget(heading_, 1);
    bar->addWidget(add, 0, Qt::AlignBottom);
    bar->addWidget(remove_, 0, Qt::AlignBottom);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 4, 0);
    column->setSpacing(3);
    column->addLayout(bar);
    column->addWidget(table_);

    connect(add, &QToolButton::clicked, this, &PointTable::add);
    connect(remove_, &QToolButton::clicked, this, &PointTable::remove);
    connect(model_, &PointModel::modelReset, this, &PointTable::fit);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { remove_->setEnabled(table_->selectionModel()->hasSelection()); });
    hide();
}

void PointTable::display(const std::optional<ItemReference>& item)
{
    model_->show(item);
}

// Digits and Delete are the window's keys too.
bool PointTable::eventFilter(QObject* /*table*/, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto& press = *static_cast<QKeyEvent*>(event);
    const int key = press.key();
    const bool isDelete = key == Qt::Key_Delete || key == Qt::Key_Backspace;
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (event->type() == QEvent::ShortcutOverride) {
        const bool isArrow = key >= Qt::Key_Left && key <= Qt::Key_Down;
        if (isDelete || isEnter || isArrow || beginsNumber(press))
            event->accept();
        return false;
    }
    if (isDelete)
        remove();
    else if (key == Qt::Key_Insert)
        add();
    else if (isEnter && table_->hasFocus() && table_->currentIndex().isValid())
        table_->edit(table_->currentIndex());
    else
        return false;
    return true;
}

void PointTable::add()
{
    finishTyping();
    const QModelIndex current = table_->currentIndex();
    const int row = current.isValid() ? current.row() : model_->rowCount() - 1;
    model_->addAfter(row);
    moveTo(row + 1);
}

void PointTable::remove()
{
    finishTyping();
    std::set<int> rows;
    for (const QItemSelectionRange& range : table_->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.insert(row);
    }
    if (rows.empty())
        return;
    model_->remove(rows);
    moveTo(*rows.begin());
}

void PointTable::fit()
{
    const int rows = model_->rowCount();
    heading_->setText(tr("%1 points").arg(countText(rows)));
    remove_->setEnabled(false);
    table_->ensurePolished();
    table_->setFixedHeight(
        table_->horizontalHeader()->sizeHint().height() + 2 * table_->frameWidth()
        + std::min(rows, mostRowsShown) * table_->verticalHeader()->defaultSectionSize());
    setVisible(rows > 0);
}

void PointTable::moveTo(int row)
{
    table_->selectionModel()->setCurrentIndex(
        model_->index(std::min(row, model_->rowCount() - 1), 0),
        QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    table_->setFocus();
}

} // namespace volery
