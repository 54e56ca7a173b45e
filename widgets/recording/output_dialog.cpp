#include "widgets/recording/output_dialog.h"

#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/typed_field.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace volery {

OutputDialog::OutputDialog(const QString& title, const QString& verb, QWidget& window)
    : QDialog(&window)
    , verdict_(verdictLabel())
    , proceed_(new QPushButton(verb))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    auto* cancel = new QPushButton(tr("Cancel"));
    proceed_->setObjectName("proceed");
    proceed_->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(proceed_, &QPushButton::clicked, this, &OutputDialog::accept);
    auto* row = new QHBoxLayout;
    row->addStretch(1);
    row->addWidget(cancel);
    row->addWidget(proceed_);
    buttons_ = row;
}

void OutputDialog::accept()
{
    finishTyping();
    if (proceed_->isEnabled())
        proceed();
}

void OutputDialog::approve(const QString& summary)
{
    showVerdict(*verdict_, summary, false);
    proceed_->setEnabled(true);
}

void OutputDialog::refuse(const QString& reason)
{
    showVerdict(*verdict_, reason, true);
    proceed_->setEnabled(false);
}

void OutputDialog::conclude(const QString& objection)
{
    if (objection.isEmpty())
        QDialog::accept();
    else
        showVerdict(*verdict_, objection, true);
}

} // namespace volery
