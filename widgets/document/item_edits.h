#pragma once

#include "widgets/document/selection.h"

namespace volery {

class Document;

/// "Wall" for one wall, and "Items" for a mixture, as in "Move Wall".
QString nounFor(const Selection::Items& items);

/// False, with a remark, for an item that an event has inserted: the set-up does not have it.
bool isEditable(Document& document, const ItemReference& item);

/// A group takes its agents with it.
void removeItems(Document& document, const Selection::Items& items);

} // namespace volery
