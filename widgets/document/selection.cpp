#include "widgets/document/selection.h"

#include "volery/scenario/lists.h"

namespace volery {

void Selection::set(Items items)
{
    if (items == items_)
        return;
    items_ = std::move(items);
    emit changed();
}

void Selection::keepWithin(const Scenario& scenario)
{
    const auto isGone = [&](const ItemReference& item) { return !contains(scenario, item); };
    if (std::erase_if(items_, isGone) > 0)
        emit changed();
}

} // namespace volery
