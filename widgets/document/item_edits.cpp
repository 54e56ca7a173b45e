#include "widgets/document/item_edits.h"

#include "volery/scenario/place.h"
#include "widgets/document/document.h"

namespace volery {

QString nounFor(const Selection::Items& items)
{
    if (items.empty() || items.begin()->kind != items.rbegin()->kind)
        return QObject::tr("Items");
    const bool isOne = items.size() == 1;
    switch (items.begin()->kind) {
    case ItemKind::Wall:
        return isOne ? QObject::tr("Wall") : QObject::tr("Walls");
    case ItemKind::Marker:
        return isOne ? QObject::tr("Marker") : QObject::tr("Markers");
    case ItemKind::Zone:
        return isOne ? QObject::tr("Zone") : QObject::tr("Zones");
    default:
        return isOne ? QObject::tr("Group") : QObject::tr("Groups");
    }
}

bool isEditable(Document& document, const ItemReference& item)
{
    const bool isStated = Target{item}.hasItem(document.setUpHere());
    if (!isStated)
        emit document.remarked(QObject::tr(
            "What an event has inserted is not part of the set-up, so it was left as it is."));
    return isStated;
}

void removeItems(Document& document, const Selection::Items& items)
{
    // Backwards, so that a group goes after the markers and zones that refer to it.
    RemoveItems removal{{items.rbegin(), items.rend()}};
    std::erase_if(removal.items,
                  [&](const ItemReference& item) { return !isEditable(document, item); });
    const QString text = QObject::tr("Delete %1").arg(nounFor(items));
    if (!removal.items.empty())
        document.edit(std::move(removal), text);
}

} // namespace volery
