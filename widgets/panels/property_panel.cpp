#include "widgets/panels/property_panel.h"

#include "widgets/controls/scrolling.h"
#include "widgets/document/document.h"
#include "widgets/document/selection.h"
#include "widgets/panels/item_settings.h"
#include "widgets/panels/point_table.h"
#include "widgets/panels/setting_form.h"

#include <QBoxLayout>
#include <QScrollBar>

namespace volery {

PropertyPanel::PropertyPanel(Document& document)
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

void PropertyPanel::refresh()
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
    if (!outline.items.empty() && outline.items.front().kind != ItemKind::Group) {
        for (const Group& group : scenario.groups)
            outline.groups.push_back(group.name);
    }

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

} // namespace volery
