#include "widgets/panels/setting_form.h"

#include "widgets/controls/text.h"
#include "widgets/panels/setting_row.h"

#include <QApplication>
#include <QGridLayout>
#include <QLabel>

namespace volery {

SettingForm::SettingForm(Document& document)
    : document_(document)
{
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
}

void SettingForm::offer(const std::vector<Section>& sections)
{
    QWidget* focus = QApplication::focusWidget();
    const bool hadFocus = focus && isAncestorOf(focus);
    const QString path = hadFocus ? focus->parentWidget()->objectName() : QString();
    const QMetaObject* type = hadFocus ? focus->metaObject() : nullptr;

    // What is half typed was meant for the old rows, which may be those of another scenario.
    for (SettingRow* row : std::exchange(rows_, {}))
        row->detach();
    if (hadFocus)
        focus->clearFocus();
    if (QWidget* old = std::exchange(sheet_, nullptr)) {
        // One of its own controls may be what led here.
        old->hide();
        old->setParent(nullptr);
        old->deleteLater();
    }
    sheet_ = new QWidget;
    auto* grid = new QGridLayout(sheet_);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    // So that the controls stay in place from one sheet to the next.
    grid->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance(tr("Birth spread")) + 2);
    for (const Section& section : sections) {
        grid->addWidget(plainLabel(section.heading, "heading"), grid->rowCount(), 0, 1,
                        SettingRow::columns);
        for (const Setting& setting : section.settings)
            rows_.push_back(new SettingRow(setting, document_, *grid));
    }
    layout()->addWidget(sheet_);
    sheet_->show();
    updateGeometry(); // Until the window is shown, Qt would go on giving the size without the rows.

    if (const auto* control = path.isEmpty() ? nullptr : sheet_->findChild<QWidget*>(path)) {
        for (QWidget* part : control->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (part->metaObject() == type)
                part->setFocus();
        }
    }
}

void SettingForm::refresh()
{
    for (SettingRow* row : rows_)
        row->refresh();
}

} // namespace volery
