#include "widgets/controls/dock.h"

#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QMainWindow>
#include <QToolButton>

namespace volery {

Dock::Dock(const QString& name, const QString& title, QWidget* contents)
    : QDockWidget(title)
    , caption_(new QWidget)
{
    setObjectName(name);
    setWidget(contents);

    auto* hide = new QToolButton;
    hide->setIcon(icon("close"));
    hide->setIconSize({12, 12});
    hide->setFocusPolicy(Qt::NoFocus);
    hide->setToolTip(tr("Hide this panel; the View menu brings it back"));
    connect(hide, &QToolButton::clicked, this, &QWidget::close);

    auto* bar = new QHBoxLayout(caption_);
    bar->setContentsMargins(12, 0, 4, 2);
    bar->addWidget(plainLabel(title, "quiet"), 1);
    bar->addWidget(hide);
    auto* frame = new QVBoxLayout(new QWidget);
    frame->setContentsMargins(0, 3, 0, 0);
    frame->addWidget(caption_);
    setTitleBarWidget(frame->parentWidget());

    // Moving or closing one dock can leave another without tabs, so each updates the title bars of
    // all.

    const auto fitAll = [this] {
        for (Dock* dock : parentWidget()->findChildren<Dock*>())
            dock->fitTitle();
    };
    connect(this, &QDockWidget::visibilityChanged, this, fitAll, Qt::QueuedConnection);
    connect(this, &QDockWidget::dockLocationChanged, this, fitAll, Qt::QueuedConnection);
}

bool Dock::isCovered() const
{
    return isVisible() && !isFloating() && !parentWidget()->rect().intersects(geometry());
}

void Dock::fitTitle()
{
    const auto* window = qobject_cast<QMainWindow*>(parentWidget());
    caption_->setVisible(
        !window || isFloating()
        || std::ranges::all_of(window->tabifiedDockWidgets(this), &QWidget::isHidden));
}

} // namespace volery
