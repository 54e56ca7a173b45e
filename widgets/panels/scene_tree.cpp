#include "widgets/panels/scene_tree.h"

#include "widgets/controls/list_parts.h"
#include "widgets/controls/typed_field.h"
#include "widgets/document/document.h"
#include "widgets/document/item_edits.h"
#include "widgets/document/selection.h"
#include "widgets/panels/scene_model.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace volery {

namespace {

constexpr std::int64_t newGroupCount = 50;

/// Runs of neighbouring rows make one range each, since Qt is slow with many.
QItemSelection rowsAt(const std::vector<QModelIndex>& indices)
{
    QItemSelection rows;
    for (auto first = indices.begin(); first != indices.end();) {
        auto last = first;
        while (last + 1 != indices.end() && last[1] == last->siblingAtRow(last->row() + 1))
            ++last;
        rows.append({*first, last->siblingAtColumn(1)});
        first = last + 1;
    }
    return rows;
}

} // namespace

SceneTree::SceneTree(Document& document)
    : document_(document)
    , model_(new SceneModel(document, this))
{
    setUpList(*this, tr("Scene"));
    setModel(model_);
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);

    setIndentation(14);
    setIconSize({16, 16});
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(1, fontMetrics().horizontalAdvance("10,000,000") + 16);
    for (int heading = 0; heading < model_->rowCount(); ++heading)
        expand(model_->index(heading, 0));
}

void SceneTree::refresh()
{
    const QScopedValueRollback busy(isCatchingUp_, true);
    const auto& selected = document_.selection().items();
    bool haveRowsMoved = false;
    const auto note = [&] {
        // With many ranges in it, the selection would take long to follow the rows.
        if (!std::exchange(haveRowsMoved, true))
            selectionModel()->reset();
    };
    const QObject scope;
    connect(model_, &SceneModel::rowsAboutToBeInserted, &scope, note);
    connect(model_, &SceneModel::rowsAboutToBeRemoved, &scope, note);
    model_->refresh();
    if (haveRowsMoved || !std::ranges::equal(selected, shown_))
        showSelection();
}

void SceneTree::addGroup()
{
    finishTyping();
    const ItemReference group{ItemKind::Group, document_.newId(ItemKind::Group)};
    document_.edit(InsertItems{{Group{.id = group.id, .count = newGroupCount}}}, tr("Add Group"));
    refresh();
    if (model_->indexOf(group).isValid()) {
        document_.selection().set({group});
        renameSelected();
    }
}

void SceneTree::renameSelected()
{
    finishTyping();
    refresh();
    const QModelIndex index = shown_.size() == 1 ? model_->indexOf(shown_.front()) : QModelIndex();
    if (!index.isValid())
        return;
    scrollTo(index);
    setFocus();
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    edit(index);
}

void SceneTree::deleteSelected()
{
    finishTyping();
    removeItems(document_, document_.selection().items());
}

// These keys mean something else in the rest of the window.
bool SceneTree::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Delete || (key >= Qt::Key_Left && key <= Qt::Key_Down))
            event->accept();
    }
    return QTreeView::event(event);
}

void SceneTree::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Delete)
        deleteSelected();
    else if (event->key() == Qt::Key_F2)
        renameSelected();
    else
        QTreeView::keyPressEvent(event);
}

void SceneTree::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    if (isCatchingUp_) {
        viewport()->update();
        return;
    }
    QTreeView::selectionChanged(selected, deselected);
    std::set<ItemReference> items;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            if (const auto item = model_->itemAt(range.topLeft().sibling(row, 0)))
                items.insert(*item);
        }
    }
    shown_.assign(items.begin(), items.end());
    document_.selection().set(std::move(items));
}

void SceneTree::drawBranches(QPainter* painter, const QRect& area, const QModelIndex& index) const
{
    if (model_->rowCount(index) == 0)
        return;
    static const QIcon arrow(":/icons/arrow.svg");
    painter->save();
    painter->translate(QRectF(area).center() + QPointF(2, 0));
    painter->rotate(isExpanded(index) ? 0 : -90);
    arrow.paint(painter, {-6, -6, 12, 12});
    painter->restore();
}

void SceneTree::showSelection()
{
    const auto& selected = document_.selection().items();
    const std::vector<ItemReference> before
        = std::exchange(shown_, {selected.begin(), selected.end()});
    std::vector<QModelIndex> indices;
    for (const ItemReference& item : shown_) {
        if (const QModelIndex index = model_->indexOf(item); index.isValid())
            indices.push_back(index);
    }
    selectionModel()->reset();
    selectionModel()->select(rowsAt(indices), QItemSelectionModel::Select);
    viewport()->update();
    if (indices.empty())
        return;
    // The tree scrolls to a new selection, and otherwise stays where the user left it.
    setAutoScroll(false);
    selectionModel()->setCurrentIndex(indices.front(), QItemSelectionModel::NoUpdate);
    setAutoScroll(true);
    if (shown_ != before)
        scrollTo(indices.front());
}

} // namespace volery
