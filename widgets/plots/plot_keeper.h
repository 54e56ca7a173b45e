#pragma once

class QObject;

namespace volery {

class Document;

/// Keeps a document's plots in step with its groups, zones, walls and markers, while `owner` lives.
/// A plot follows a new name, loses what has been removed, and gets it back if that is undone.
void keepPlotsInStep(Document& document, QObject& owner);

} // namespace volery
