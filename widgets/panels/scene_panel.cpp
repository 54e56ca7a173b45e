#include "widgets/panels/scene_panel.h"

#include "volery/base/spelling.h"
#include "volery/scenario/lists.h"
#include "widgets/controls/command.h"
#include "widgets/controls/list_parts.h"
#include "widgets/controls/refresher.h"
#include "widgets/controls/scrolling.h"
#include "widgets/document/document.h"
#include "widgets/document/selection.h"
#include "widgets/panels/item_settings.h"
#include "widgets/panels/point_table.h"
#include "widgets/panels/scene_tree.h"
#include "widgets/panels/setting_form.h"

#include <QBoxLayout>
#include <QMenu>
#include <QScrollBar>
#include <QSplitter>
#include <QToolButton>

namespace volery {

namespace {

/// The exact values of what is selected, or of the scene as a whole if nothing is.
class PropertyPanel : public QScrollArea {
public:
    explicit PropertyPanel(Document& document)
        : document_(document)
        , form_(new SettingForm(document))
        , points_(new PointTable(document))
    {
        auto* column = new QVBoxLayout(new QWidget);
        column->setContentsMargins(12, 0, 4, 8);
        column->setSpacing(0);
        column->addWidget(form_);
        column->addWidget(points_);
        column->addStretch(1);
        scrollWithin(*this, column->parentWidget());
        connect(&document, &Document::opened, this, [this] { outline_ = {}; });
    }

    void refresh()
    {
        const Scenario& scenario = document_.inForce();
        Outline outline{.worldSize = scenario.world.size};
        for (const ItemReference& item : document_.selection().items()) {
            if (contains(scenario, item)) {
                outline.items.push_back(item);
                outline.varieties.push_back(varietyOf(scenario, item));
            }
        }
        // Markers and zones offer the groups by name.
        if (!outline.items.empty() && outline.items.front().kind != ItemKind::Group)
            outline.groups = namesIn(scenario.groups);

        const std::vector<ItemReference>& items = outline_.items;
        if (outline != outline_) {
            outline_ = std::move(outline);
            form_->offer(items.empty() ? sceneSettings() : itemSettings(scenario, items));
            // Not for an item, or selecting one could move the picture under the pointer.
            if (items.empty())
                setMinimumWidth(widget()->minimumSizeHint().width()
                                + verticalScrollBar()->sizeHint().width());
        }
        form_->refresh();
        points_->display(items.size() == 1 ? std::optional(items.front()) : std::nullopt);
    }

private:
    /// What decides which rows there are.
    struct Outline {
        std::vector<ItemReference> items;
        std::vector<int> varieties;
        std::vector<std::string> groups;
        Vec3 worldSize; ///< Of which sliders take their range.
        bool operator==(const Outline&) const = default;
    };

    Document& document_;
    SettingForm* form_;
    PointTable* points_;
    Outline outline_;
};

} // namespace

ScenePanel::ScenePanel(Document& document)
    : document_(document)
    , tree_(new SceneTree(document))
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

void ScenePanel::addCommands(QMenu& menu, QWidget& dock)
{
    const auto add = [&](const Command& command, void (SceneTree::*act)()) {
        return addCommand(menu, command, [this, &dock, act] {
            dock.show();
            dock.raise();
            (tree_->*act)();
        });
    };
    menu.addSeparator();
    add({tr("Add &Group"), tr("Add a group of agents"), {}, "plus"}, &SceneTree::addGroup);
    QAction* rename = add({tr("Re&name"), tr("Rename the selected item"), Qt::Key_F2, "rename"},
                          &SceneTree::renameSelected);
    nowAndOn(document_.selection(), &Selection::changed, rename,
             [this, rename] { rename->setEnabled(document_.selection().items().size() == 1); });
}

} // namespace volery
