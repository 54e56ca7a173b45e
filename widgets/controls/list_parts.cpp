#include "widgets/controls/list_parts.h"

#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QToolButton>

namespace volery {

namespace {

/// Edits a cell as text, and leaves what is being typed alone while the run changes the model.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void setEditorData(QWidget* editor, const QModelIndex& index) const override
    {
        auto* field = qobject_cast<QLineEdit*>(editor);
        if (!field || field->isModified())
            return;
        if (const QVariant side = index.data(Qt::TextAlignmentRole); side.isValid())
            field->setAlignment(Qt::Alignment(side.toInt()));
        QStyledItemDelegate::setEditorData(editor, index);
    }
};

} // namespace

QToolButton* listButton(const QString& iconName, const QString& name, const QString& tip)
{
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setIconSize({16, 16});
    button->setAccessibleName(name);
    button->setToolTip(plainTip(tip));
    button->setStatusTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

void setUpList(QAbstractItemView& view, const QString& name)
{
    view.setAccessibleName(name);
    view.setProperty("role", "list");
    view.setItemDelegate(new CellDelegate(&view));
}

void setUpPointTable(QTableView& table)
{
    setUpList(table, QObject::tr("Points"));
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setShowGrid(false);
    table.setTabKeyNavigation(false);
    table.horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table.horizontalHeader()->setSectionsClickable(false);
    table.horizontalHeader()->setHighlightSections(false);
    table.verticalHeader()->setMinimumSectionSize(0);
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 6);
}

} // namespace volery
