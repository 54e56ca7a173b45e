#include "widgets/window/dock.h"

#include "widgets/look/icons.h"
#include "widgets/look/text.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace volery {

Dock::Dock(const QString& name, const QString& title, QWidget* contents)
    : QDockWidget(title)
{
    setObjectName(name);
    setWidget(contents);

    auto* hide = new QToolButton;
    hide->setIcon(icon("close"));
    hide->setIconSize({12, 12});
    hide->setFocusPolicy(Qt::NoFocus);
    hide->setToolTip(tr("Hide this panel; the View menu brings it back"));
    connect(hide, &QToolButton::clicked, this, &QWidget::close);

    auto* bar = new QHBoxLayout(new QWidget);
    bar->setContentsMargins(12, 3, 4, 2);
    bar->addWidget(plainLabel(title, "quiet"), 1);
    bar->addWidget(hide);
    setTitleBarWidget(bar->parentWidget());
}

} // namespace volery
