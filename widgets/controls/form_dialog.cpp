#include "widgets/controls/form_dialog.h"

#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/typed_field.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace volery {

FormDialog::FormDialog(const QString& title, const QString& verb, QWidget& window)
    : QDialog(&window)
    , verdict_(verdictLabel())
    , buttons_(new QHBoxLayout)
    , proceed_(new QPushButton(verb))
{
    setWindowTitle(title);
    auto* cancel = new QPushButton(tr("Cancel"));
    proceed_->setObjectName("proceed");
    proceed_->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(proceed_, &QPushButton::clicked, this, &FormDialog::accept);
    buttons_->addStretch(1);
    buttons_->addWidget(cancel);
    buttons_->addWidget(proceed_);
}

void FormDialog::accept()
{
    finishTyping();
    if (proceed_->isEnabled())
        proceed();
}

void FormDialog::approve(const QString& summary)
{
    showVerdict(*verdict_, summary, false);
    proceed_->setEnabled(true);
}

void FormDialog::refuse(const QString& reason)
{
    showVerdict(*verdict_, reason, true);
    proceed_->setEnabled(false);
}

void FormDialog::conclude(const QString& objection)
{
    if (objection.isEmpty())
        QDialog::accept();
    else
        showVerdict(*verdict_, objection, true);
}

} // namespace volery
