#include "widgets/controls/list_parts.h"

#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"

#include <QLineEdit>
#include <QToolButton>

namespace volery {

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

void CellDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const
{
    auto* field = qobject_cast<QLineEdit*>(editor);
    if (!field || field->isModified())
        return;
    if (const QVariant side = index.data(Qt::TextAlignmentRole); side.isValid())
        field->setAlignment(Qt::Alignment(side.toInt()));
    QStyledItemDelegate::setEditorData(editor, index);
}

} // namespace volery
