#include "widgets/panels/scene_panel.h"

#include "widgets/controls/list_parts.h"
#include "widgets/controls/refresher.h"
#include "widgets/document/document.h"
#include "widgets/document/selection.h"
#include "widgets/panels/property_panel.h"
#include "widgets/panels/scene_tree.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QToolButton>

namespace volery {

ScenePanel::ScenePanel(Document& document)
    : tree_(new SceneTree(document))
{
    auto* properties = new PropertyPanel(document);

    QToolButton* add = listButton("plus", tr("Add group"), tr("Add a group of agents"));
    add->setText(tr("Group"));
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QToolButton* rename = listButton("rename", tr("Rename"), tr("Rename the selected item  (F2)"));
    QToolButton* remove = listButton("bin", tr("Delete"), tr("Delete the selected items  (Del)"));
    connect(add, &QToolButton::clicked, tree_, &SceneTree::addGroup);
    connect(rename, &QToolButton::clicked, tree_, &SceneTree::renameSelected);
    connect(remove, &QToolButton::clicked, tree_, &SceneTree::deleteSelected);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 2, 6, 2);
    bar->setSpacing(2);
    bar->addWidget(add);
    bar->addStretch(1);
    bar->addWidget(rename);
    bar->addWidget(remove);

    auto* halves = new QSplitter(Qt::Vertical);
    halves->setChildrenCollapsible(false);
    halves->addWidget(tree_);
    halves->addWidget(properties);
    halves->setHandleWidth(1);
    halves->setSizes({4200, 5800});

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(halves, 1);

    auto* refresher = new Refresher(*this, [=, this, &document] {
        tree_->refresh();
        properties->refresh();
        rename->setEnabled(document.selection().items().size() == 1);
        remove->setEnabled(!document.selection().items().empty());
    });
    connect(&document, &Document::inForceChanged, refresher, &Refresher::request);
    connect(&document.selection(), &Selection::changed, refresher, &Refresher::request);
}

} // namespace volery
